/** @param {number} bytes */
const inEnglish = (bytes) => bytes.toLocaleString('en');
/** @param {number} bytes */
const inSpanish = (bytes) => bytes.toLocaleString('es');

const en = {
  picture:
    'A picture of a request, with no model involved. Each turn sends the tools, then the conversation. A prefix cache can reuse the previous request only up to the first difference.',
  parts: { tools: 'tools', conversation: 'conversation', lost: 'no longer cached' },
  agents: { once: 'An agent that lists once', again: 'An agent that lists again' },
  nextTurn: 'next turn',
  size: (/** @type {number} */ tools, /** @type {number} */ conversation) =>
    `${inEnglish(tools)} + ${inEnglish(conversation)} bytes`,
  bar: (/** @type {number} */ tools, /** @type {number} */ conversation, /** @type {number} */ lost) =>
    `${tools} bytes of tools, then ${conversation} of conversation. ${lost} are no longer cached.`,
  oldSubtotal: (/** @type {string} */ stated, /** @type {string} */ shown) =>
    `✕ The model reads ${stated} in the description, but the screen shows ${shown}.`,
  lost: (/** @type {number} */ bytes) => `✕ A cache could no longer reuse ${inEnglish(bytes)} bytes in all.`,
  kept: '✓ Each request begins with the whole previous one.',
  nothingSent: 'Nothing has been sent yet. Press Re-read cart.',
  changes: (/** @type {number} */ count) =>
    count === 0 ? 'The list has not changed.' : `The list has changed ${count === 1 ? 'once' : `${count} times`}`,
  added: 'was added',
  removed: 'was removed',
  logIsFull: 'The log is full, so the picture stops here. Press Reset to start a new one.',
};

/** @type {typeof en} */
const es = {
  picture:
    'Un dibujo de una solicitud, sin ningún modelo de por medio. Cada turno envía las herramientas y luego la conversación. Una caché de prefijos solo puede reutilizar la solicitud anterior hasta la primera diferencia.',
  parts: { tools: 'herramientas', conversation: 'conversación', lost: 'caché perdida' },
  agents: { once: 'Un agente que lista una vez', again: 'Un agente que vuelve a listar' },
  nextTurn: 'próximo turno',
  size: (tools, conversation) => `${inSpanish(tools)} + ${inSpanish(conversation)} bytes`,
  bar: (tools, conversation, lost) =>
    `${tools} bytes de herramientas y luego ${conversation} de conversación. La caché pierde ${lost}.`,
  oldSubtotal: (stated, shown) => `✕ El modelo lee ${stated} en la descripción, pero la pantalla muestra ${shown}.`,
  lost: (bytes) => `✕ Una caché ya no podría reutilizar ${inSpanish(bytes)} bytes en total.`,
  kept: '✓ Cada solicitud empieza con toda la anterior.',
  nothingSent: 'Aún no se ha enviado nada. Pulsa Releer carrito.',
  changes: (count) =>
    count === 0 ? 'La lista no ha cambiado.' : `La lista ha cambiado ${count === 1 ? 'una vez' : `${count} veces`}`,
  added: 'se añadió',
  removed: 'se retiró',
  logIsFull: 'El registro está lleno, así que el dibujo se detiene aquí. Pulsa Reiniciar para empezar otro.',
};

export const text = { en, es };
