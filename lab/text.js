/** @import { EventOf, FaultKind } from '../devtools/meter/types.ts' */
/** @import { CartView } from './cart-view.js' */

/**
 * @param {string} empty
 * @param {string} seatWord
 */
const cartSummary =
  (empty, seatWord) =>
  (/** @type {CartView} */ { flights, passengers, subtotal, seat }) =>
    `${flights.join(', ') || empty} · ${passengers} pax · subtotal $${subtotal}${seat ? ` · ${seatWord} ${seat}` : ''}`;

const en = {
  sections: 'Sections',
  views: {
    lab: 'Lab',
    lessons: 'Lessons',
    compare: 'Side by side',
    timeline: 'Timeline',
    checker: 'Check your hook',
    connect: 'Connect a real agent',
    video: 'Video',
  },
  language: 'Language',
  loading: 'Loading…',
  intro:
    'This cart offers tools to an AI agent. Pick how React registers them, change the cart, and watch what it costs.',
  runtime: { native: 'Native WebMCP', shim: 'WebMCP shim', shim160: 'WebMCP shim · 160' },
  runtimeHelp: {
    oldNative:
      'The browser’s own `document.modelContext` is in use. It is an older one, so the lessons on rejected promises and cancelled calls won’t hold here.',
    tooOld:
      'This browser’s WebMCP is older than the lessons: its `registerTool` returns no promise, or its calls can’t be cancelled. `webmcp-shim.js` stands in for it.',
    plays160:
      'The shim behaves as Chrome 160 is specified to. It follows the spec, and has not been compared with a real Chrome 160.',
    native: 'The browser’s own `document.modelContext` is in use, so a browser agent can see these tools.',
    chosen: 'This browser has native WebMCP, but the address asks for the shim.',
    missing:
      'This browser has no WebMCP, so `webmcp-shim.js` stands in for it. To turn native on in Chromium 156, enable `chrome://flags/#enable-webmcp-testing` and open the lab on localhost or HTTPS.',
  },
  switchTo: {
    native: 'Switch to native',
    shim: 'Switch to the shim',
    shim156: 'Switch to the shim as Chromium 156',
    shim160: 'Switch to the shim as Chrome 160',
  },
  unknownValue: (/** @type {string} */ name, /** @type {string} */ given, /** @type {string} */ allowed) =>
    `Unknown value “${given}” for ${name} in the URL, so the default applies. It takes: ${allowed}.`,
  tooOld: 'This browser’s WebMCP is too old for the lessons to be true, so the lab runs on the shim.',
  only160: 'Only the shim can play Chrome 160, so the lab runs on the shim.',
  noNative: 'This browser has no native WebMCP, so the lab runs on the shim.',
  loadFailed: (/** @type {string} */ reason) =>
    `Part of the lab could not load. Check your connection or run npm start, then reload. (${reason})`,
  dismiss: 'Dismiss',

  hook: 'Hook',
  hooks: {
    contract: 'Contract hook',
    naive: 'Naive hook',
    stale: 'Stale closure',
    toolkit: 'Toolkit',
    custom: 'Your hook',
  },
  hookHints: {
    contract: 'Registers once, answers fresh',
    naive: 'Registers on every render',
    stale: 'Answers from the first render',
    toolkit: 'The production library',
    custom: 'The last draft that you ran',
  },
  strict: 'StrictMode',
  catch: 'Catch registration promise',
  catchHints: /** @type {Record<string, string>} */ ({
    toolkit: 'The toolkit always catches.',
    custom: 'This doesn’t apply to Your hook, whose own code says whether it catches.',
  }),
  described: 'Subtotal in description',
  describedHint: 'Puts the cart’s subtotal in the description of get_cart_items.',
  reset: 'Reset',

  noChange: 'No counter moved.',
  code: 'The code',
  draft: 'Your draft',
  verdict: {
    clean: 'A clean run: no registration was wasted, and the agent read the changed cart right.',
    untested: {
      none: 'The answers are not tested yet. Press Run agent, or change the cart and press Re-read cart.',
      cart: 'This cart is not tested yet. Press Re-read cart to see what the agent is told.',
      seat: 'The seat is not tested yet, and a read of the cart leaves it out. Press Run agent, which reads the whole trip.',
    },
    unreadable:
      'Your hook passes the checks, but this run can’t show it: the lab’s agent needs the tools’ own names, and results that are plain or in MCP’s content.',
    checking: 'Your hook is not tested yet: the checks are still running.',
    unchecked: 'Your hook is not tested: some of the checks couldn’t be run.',
    failedCheck: (/** @type {string} */ title, /** @type {number} */ others) =>
      `Your hook fails the check “${title}”${others > 0 ? `, and ${others} more` : ''}.`,
    seeSteps: 'See the steps',
    seeWhy: 'See why',
    idleDraft: (/** @type {string} */ hook) => `Your draft isn’t running. This verdict is on “${hook}”.`,
    editedDraft: 'Your edited draft isn’t running. This verdict is on the one that you ran.',
    untestedLog: 'No fault shows in this run, but nothing in it proves that the answers are right.',
    /** @type {Record<FaultKind, (fault: EventOf<'fault'>) => string>} */
    logged: {
      crashed: () => 'Your hook crashed, so the cart runs without it.',
      threw: () => 'Your hook threw an error.',
      lostWrite: ({ tool, expected, actual }) =>
        `The tool ${tool} lost a write: ${expected} bags booked, ${actual} counted.`,
      lostField: ({ tool, expected, actual }) =>
        `The tool ${tool} lost a field: it was given “${expected}”, and saved “${actual}”.`,
      wrongCharge: ({ tool, expected, actual }) => `The tool ${tool} charged ${actual}, but ${expected} was approved.`,
    },
    described: () =>
      'The description holds the subtotal. When that changes, an agent keeps the old one or loses its cache.',
    refusedCall: (/** @type {number} */ count) => `The browser refused ${count === 1 ? '1 call' : `${count} calls`}.`,
    churn: (/** @type {number} */ wasted, /** @type {number} */ all) =>
      `${wasted} of ${all} registrations told the agent nothing new.`,
    staleNow: (/** @type {number} */ render, /** @type {number} */ latest) =>
      `The last answer came from render ${render}; the screen shows render ${latest}.`,
    staleThen: (/** @type {number} */ render, /** @type {number} */ latest) =>
      `The last answer came from render ${render}; the screen showed render ${latest}.`,
    staleEarlier: (/** @type {number} */ count) =>
      `${count === 1 ? 'An answer' : `${count} answers`} gave an old cart.`,
    unhandled: (/** @type {number} */ count) =>
      `${count === 1 ? '1 rejection' : `${count} rejections`} went unhandled.`,
    refused: (/** @type {number} */ count) =>
      `The browser refused ${count === 1 ? '1 registration' : `${count} registrations`}.`,
    hiddenError: (/** @type {number} */ count) =>
      `${count === 1 ? '1 call' : `${count} calls`} threw an error that the agent couldn’t read.`,
    why: (/** @type {number} */ lesson) => `Lesson ${lesson} explains why`,
  },
  checks: {
    renders: 'Renders register nothing',
    latest: 'A call sees the latest state',
    unmount: 'Unmounting removes the tool',
    inline: 'An inline schema is no change',
    contract: 'A changed contract is announced',
    strict: 'StrictMode leaves no unhandled rejection or false alarm',
    refusal: 'A real refusal isn’t swallowed',
    signal: 'The call’s input and signal arrive',
    absent: 'Nothing breaks without WebMCP',
  },

  agent: 'Scripted agent',
  transcript: 'Transcript',
  agentIntro: 'It lists the tools, reads the trip, adds IB-6584, reads the cart and asks for a quote.',
  runAgent: 'Run agent',
  stop: 'Stop',
  reread: 'Re-read cart',
  cart: cartSummary('empty cart', 'seat'),
  listed: (/** @type {number} */ count) => (count === 1 ? '1 tool' : `${count} tools`),
  fare: (/** @type {Record<string, number>} */ { base, taxes, fees, seatPrice, total }) =>
    `base $${base} + taxes $${taxes} + fees $${fees} + seat $${seatPrice} = total $${total}`,
  status: {
    running: 'Waiting…',
    failed: 'Failed:',
    missing: 'Failed: no such tool is listed.',
    stopped: 'Cancelled.',
    skipped: 'Not needed: it is already in the cart.',
  },
  sent: 'What the model is sent',
  listChanges: 'list changes',
  wholeResult: 'Whole result',
  ahead: 'The answer is ahead of the screen, which has yet to show the change.',
  mismatch: 'The agent’s answer differs from the screen.',
  agentSaw: 'The agent was told',
  screenShowed: 'The screen showed',

  actions: /** @type {Record<string, string>} */ ({
    add: 'Add',
    remove: 'Remove',
    seat: 'Choose seat',
    'clear-seat': 'Clear seat',
    'add-passenger': 'Add passenger',
    'remove-passenger': 'Remove passenger',
    'open-seats': 'Open seat map',
    'close-seats': 'Close seat map',
    'refresh-seats': 'Refresh availability',
    quote: 'Get a quote',
    'toggle-slow': 'Switch the slow worker',
    'swap-route': 'Change route',
    'hold-render': 'Hold the next render back',
    'release-render': 'Let the render commit',
    'show-bags': 'Show the checked bags',
    'show-bag': 'Show the checked bags',
    'show-checkout': 'Show the checkout',
    'show-toolkit-checkout': 'Show the checkout',
    approve: 'Approve',
    deny: 'Deny',
    'hide-extra': 'Leave the lesson',
    'use-form': 'Use the form by hand',
    'show-forms': 'Show the passenger’s forms',
    'list-tools': 'The agent lists the tools',
    'call-again': 'Call it again',
    cancel: 'Cancel the call',
    language: 'Change language',
  }),
  agentCalls: (/** @type {string} */ tool) => `The agent calls ${tool}`,
  meanwhile: 'and meanwhile:',
};

/** @type {typeof en} */
const es = {
  sections: 'Secciones',
  views: {
    lab: 'Laboratorio',
    lessons: 'Lecciones',
    compare: 'Comparar',
    timeline: 'Cronología',
    checker: 'Revisa tu hook',
    connect: 'Conecta un agente real',
    video: 'Vídeo',
  },
  language: 'Idioma',
  loading: 'Cargando…',
  intro:
    'Este carrito ofrece herramientas a un agente de IA. Elige cómo las registra React, cambia el carrito y mira lo que cuesta.',
  runtime: { native: 'WebMCP nativo', shim: 'Shim de WebMCP', shim160: 'Shim de WebMCP · 160' },
  runtimeHelp: {
    oldNative:
      'Se usa el `document.modelContext` del navegador. Es una versión antigua, así que aquí no se cumplen las lecciones sobre promesas rechazadas y llamadas canceladas.',
    tooOld:
      'El WebMCP de este navegador es anterior a las lecciones: su `registerTool` no devuelve una promesa, o sus llamadas no se pueden cancelar. Lo sustituye `webmcp-shim.js`.',
    plays160:
      'El shim se comporta como está especificado Chrome 160. Sigue la especificación y no se ha comparado con un Chrome 160 real.',
    native: 'Se usa el `document.modelContext` del navegador, así que su agente puede ver estas herramientas.',
    chosen: 'Este navegador tiene WebMCP nativo, pero la dirección pide el shim.',
    missing:
      'Este navegador no tiene WebMCP, así que lo sustituye `webmcp-shim.js`. Para usar el nativo en Chromium 156, activa `chrome://flags/#enable-webmcp-testing` y abre el laboratorio en localhost o con HTTPS.',
  },
  switchTo: {
    native: 'Cambiar al nativo',
    shim: 'Cambiar al shim',
    shim156: 'Cambiar al shim como Chromium 156',
    shim160: 'Cambiar al shim como Chrome 160',
  },
  unknownValue: (name, given, allowed) =>
    `La URL trae un valor desconocido para ${name}, «${given}», así que se usa el predeterminado. Admite: ${allowed}.`,
  tooOld: 'El WebMCP de este navegador es demasiado antiguo para las lecciones, así que el laboratorio usa el shim.',
  only160: 'Solo el shim puede hacer de Chrome 160, así que el laboratorio usa el shim.',
  noNative: 'Este navegador no tiene WebMCP nativo, así que el laboratorio usa el shim.',
  loadFailed: (reason) =>
    `No se pudo cargar una parte del laboratorio. Revisa tu conexión o ejecuta npm start, y recarga. (${reason})`,
  dismiss: 'Cerrar',

  hook: 'Hook',
  hooks: {
    contract: 'Hook de contrato',
    naive: 'Hook ingenuo',
    stale: 'Closure obsoleto',
    toolkit: 'Toolkit',
    custom: 'Tu hook',
  },
  hookHints: {
    contract: 'Registra una vez, responde al día',
    naive: 'Registra en cada render',
    stale: 'Responde desde el primer render',
    toolkit: 'La biblioteca de producción',
    custom: 'El último borrador que ejecutaste',
  },
  strict: 'StrictMode',
  catch: 'Capturar la promesa de registro',
  catchHints: {
    toolkit: 'El toolkit siempre la captura.',
    custom: 'No se aplica a tu hook: es su propio código el que la captura o no.',
  },
  described: 'Subtotal en la descripción',
  describedHint: 'Pone el subtotal del carrito en la descripción de get_cart_items.',
  reset: 'Reiniciar',

  noChange: 'Ningún contador cambió.',
  code: 'El código',
  draft: 'Tu borrador',
  verdict: {
    clean: 'Una ejecución limpia: no sobró ningún registro y el agente leyó bien el carrito cambiado.',
    untested: {
      none: 'Respuestas sin probar. Pulsa Ejecutar agente, o cambia el carrito y pulsa Releer carrito.',
      cart: 'Este carrito está sin probar. Pulsa Releer carrito para ver qué recibe el agente.',
      seat: 'El asiento está sin probar, y leer el carrito no lo incluye. Pulsa Ejecutar agente, que lee todo el viaje.',
    },
    unreadable:
      'Tu hook pasa las pruebas, pero esta ejecución no puede mostrarlo: el agente del laboratorio necesita los nombres originales de las herramientas, y resultados sin envolver o en el content de MCP.',
    checking: 'Tu hook aún está sin probar: las pruebas siguen en marcha.',
    unchecked: 'Tu hook está sin probar: algunas pruebas no pudieron ejecutarse.',
    failedCheck: (title, others) => `Tu hook falla la prueba «${title}»${others > 0 ? ` y ${others} más` : ''}.`,
    seeSteps: 'Ver los pasos',
    seeWhy: 'Ver por qué',
    idleDraft: (hook) => `Tu borrador no se está ejecutando. Este veredicto es de «${hook}».`,
    editedDraft: 'Tu borrador editado no se está ejecutando. Este veredicto es del que ejecutaste.',
    untestedLog: 'En esta ejecución no se ve ningún fallo, pero nada demuestra que las respuestas sean correctas.',
    logged: {
      crashed: () => 'Tu hook falló, así que el carrito sigue sin él.',
      threw: () => 'Tu hook lanzó un error.',
      lostWrite: ({ tool, expected, actual }) =>
        `La herramienta ${tool} perdió una escritura: reservó ${expected} maletas y contó ${actual}.`,
      lostField: ({ tool, expected, actual }) =>
        `La herramienta ${tool} perdió un campo: recibió «${expected}» y guardó «${actual}».`,
      wrongCharge: ({ tool, expected, actual }) =>
        `La herramienta ${tool} cobró ${actual}, pero lo aprobado era ${expected}.`,
    },
    described: () => 'La descripción lleva el subtotal. Si cambia, el agente se queda con el viejo o pierde su caché.',
    refusedCall: (count) => `El navegador rechazó ${count === 1 ? '1 llamada' : `${count} llamadas`}.`,
    churn: (wasted, all) => `${wasted} de ${all} registros no le dijeron nada nuevo al agente.`,
    staleNow: (render, latest) =>
      `La última respuesta vino del render ${render}; la pantalla muestra el render ${latest}.`,
    staleThen: (render, latest) =>
      `La última respuesta vino del render ${render}; la pantalla mostraba el render ${latest}.`,
    staleEarlier: (count) => `${count === 1 ? 'Una respuesta dio' : `${count} respuestas dieron`} un carrito antiguo.`,
    unhandled: (count) => `${count === 1 ? '1 rechazo quedó' : `${count} rechazos quedaron`} sin capturar.`,
    refused: (count) => `El navegador no aceptó ${count === 1 ? '1 registro' : `${count} registros`}.`,
    hiddenError: (count) =>
      `${count === 1 ? '1 llamada lanzó' : `${count} llamadas lanzaron`} un error que el agente no pudo leer.`,
    why: (lesson) => `La lección ${lesson} explica por qué`,
  },
  checks: {
    renders: 'Renderizar no registra nada',
    latest: 'Una llamada ve el estado más reciente',
    unmount: 'Desmontar retira la herramienta',
    inline: 'Un esquema en línea no es un cambio',
    contract: 'Un cambio de contrato se anuncia',
    strict: 'StrictMode no deja rechazos sin capturar ni falsas alarmas',
    refusal: 'Un rechazo real no se silencia',
    signal: 'Llegan la entrada y la señal de la llamada',
    absent: 'Nada se rompe sin WebMCP',
  },

  agent: 'Agente con guion',
  transcript: 'Transcripción',
  agentIntro: 'Lista las herramientas, lee el viaje, añade el IB-6584, lee el carrito y pide una cotización.',
  runAgent: 'Ejecutar agente',
  stop: 'Detener',
  reread: 'Releer carrito',
  cart: cartSummary('carrito vacío', 'asiento'),
  listed: (count) => (count === 1 ? '1 herramienta' : `${count} herramientas`),
  fare: ({ base, taxes, fees, seatPrice, total }) =>
    `base $${base} + impuestos $${taxes} + cargos $${fees} + asiento $${seatPrice} = total $${total}`,
  status: {
    running: 'Esperando…',
    failed: 'Falló:',
    missing: 'Falló: esa herramienta no está en la lista.',
    stopped: 'Cancelada.',
    skipped: 'No hace falta: ya está en el carrito.',
  },
  sent: 'Lo que se envía al modelo',
  listChanges: 'cambios de lista',
  wholeResult: 'Resultado completo',
  ahead: 'La respuesta va por delante de la pantalla, que aún no muestra el cambio.',
  mismatch: 'La respuesta del agente no coincide con la pantalla.',
  agentSaw: 'El agente recibió',
  screenShowed: 'La pantalla mostraba',

  actions: {
    add: 'Añadir',
    remove: 'Quitar',
    seat: 'Elegir el asiento',
    'clear-seat': 'Quitar el asiento',
    'add-passenger': 'Añadir pasajero',
    'remove-passenger': 'Quitar pasajero',
    'open-seats': 'Abrir el mapa',
    'close-seats': 'Cerrar el mapa',
    'refresh-seats': 'Actualizar disponibilidad',
    quote: 'Cotizar',
    'toggle-slow': 'Alternar el worker lento',
    'swap-route': 'Cambiar de ruta',
    'hold-render': 'Retener el próximo render',
    'release-render': 'Liberar el render',
    'show-bags': 'Mostrar las maletas',
    'show-bag': 'Mostrar las maletas',
    'show-checkout': 'Mostrar el pago',
    'show-toolkit-checkout': 'Mostrar el pago',
    approve: 'Aprobar',
    deny: 'Rechazar',
    'hide-extra': 'Salir de la lección',
    'use-form': 'Usar el formulario a mano',
    'show-forms': 'Mostrar los formularios del pasajero',
    'list-tools': 'El agente lista las herramientas',
    'call-again': 'Llamarla otra vez',
    cancel: 'Cancelar la llamada',
    language: 'Cambiar de idioma',
  },
  agentCalls: (tool) => `El agente llama a ${tool}`,
  meanwhile: 'y mientras tanto:',
};

export const text = { en, es };
