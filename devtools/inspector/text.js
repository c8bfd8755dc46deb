const en = {
  countersTitle: 'Counters',
  commitsOf: (/** @type {string} */ component) => `${component} commits`,
  counters: {
    commits: 'commits',
    registrations: 'registerTool() calls',
    aborts: 'aborted signals',
    toolchange: 'toolchange events',
    rejections: 'unhandled rejections',
  },
  shortCounters: {
    commits: 'commits',
    registrations: 'registrations',
    aborts: 'aborts',
    toolchange: 'toolchange',
    rejections: 'rejections',
  },
  rejectionsTitle: 'Unhandled rejections',

  tools: 'Live tools',
  noTools: 'No tools are registered.',
  registered: (/** @type {number} */ count) => `registered ×${count}`,
  notSeen: 'registration not seen',
  readOnly: 'read-only',

  callByHand: 'Call a tool by hand',
  tool: 'Tool',
  call: 'Call',
  notListed: (/** @type {string} */ name) => `\`${name}\` is not listed now, so a call to it will fail.`,
  notJson: 'Enter valid JSON here.',
};

/** @type {typeof en} */
const es = {
  countersTitle: 'Contadores',
  commitsOf: (component) => `commits de ${component}`,
  counters: {
    commits: 'commits',
    registrations: 'llamadas a registerTool()',
    aborts: 'señales abortadas',
    toolchange: 'eventos toolchange',
    rejections: 'rechazos sin capturar',
  },
  shortCounters: {
    commits: 'commits',
    registrations: 'registros',
    aborts: 'abortadas',
    toolchange: 'toolchange',
    rejections: 'rechazos',
  },
  rejectionsTitle: 'Rechazos sin capturar',

  tools: 'Herramientas activas',
  noTools: 'No hay herramientas registradas.',
  registered: (count) => `registrada ×${count}`,
  notSeen: 'registro no visto',
  readOnly: 'solo lectura',

  callByHand: 'Llamar a una herramienta a mano',
  tool: 'Herramienta',
  call: 'Llamar',
  notListed: (name) => `\`${name}\` no está ahora en la lista, así que una llamada fallará.`,
  notJson: 'Escribe aquí un JSON válido.',
};

export const text = { en, es };
