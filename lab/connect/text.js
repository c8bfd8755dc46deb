/** @import { RelayActivity } from '../../toolkit/core/relay/types.ts' */
import { ENGLISH } from '../../toolkit/dialogs/connect/text.js';

/** @typedef {Record<string, (args: any) => string>} Summaries */

/** @param {string} flags */
const startCommand = (flags) => (flags ? `npm run relay -- ${flags}` : 'npm run relay');

/** @typedef {Exclude<RelayActivity['error_code'], 'denied' | undefined> | 'undelivered'} Failure */

/** @type {Record<Failure, string>} */
const SPANISH_FAILURES = {
  expired: 'la solicitud de aprobación caducó, así que no se ejecutó.',
  cancelled: 'el cliente canceló la llamada o se agotó su tiempo de espera.',
  timeout: 'la herramienta no respondió a tiempo.',
  failed:
    'no se ejecutó, porque los argumentos no son válidos, la herramienta cambió o hay demasiadas llamadas en espera.',
  undelivered: 'se ejecutó, pero el relay no pudo entregar su resultado.',
};

/**
 * @param {string} one
 * @param {string} several
 * @returns {(count: number, left: number) => string}
 */
const showMoreOf = (one, several) => (count, left) =>
  count < left
    ? `Mostrar ${count} de ${left.toLocaleString('es')} ${several} más`
    : `Mostrar ${count} ${count > 1 ? several : one} más`;

const en = {
  title: 'Connect a real agent',
  address: 'Relay address',
  activity: 'Agent activity',
  noActivity:
    'No calls yet. Once your client has this page, ask it: “Add flight IB-6584 to my cart.” Then pick Stale closure, add a flight yourself and ask what is in the cart.',
  denied: 'You denied this call, so it did not run.',
  interrupted: 'the connection broke before the answer.',
  /**
   * The relay and the gate write their messages in English, so other languages pick a message by the error's code.
   * @type {(code: Failure, message: string) => string}
   */
  failure: (_code, message) => message,
  /** @type {Summaries} */
  summaries: {
    add_flight_to_cart: ({ flightId }) => `Add flight ${flightId} to the cart`,
    remove_from_cart: ({ flightId }) => `Remove flight ${flightId} from the cart`,
    select_seat: ({ seat }) => `Take seat ${seat}`,
  },
  connect: {
    ...ENGLISH,
    intro:
      'A relay on your computer lets your own MCP client call this cart’s tools. Start it in the lab’s folder (from the installed package, it is “npx webmcp-lab relay”):',
    startCommand,
  },
};

/** @type {typeof en} */
const es = {
  title: 'Conecta un agente real',
  address: 'Dirección del relay',
  activity: 'Actividad del agente',
  noActivity:
    'Aún no hay llamadas. Cuando tu cliente tenga esta página, pídele: «Añade el vuelo IB-6584 a mi carrito». Luego elige Closure obsoleto, añade tú un vuelo y pregúntale qué hay en el carrito.',
  denied: 'Rechazaste esta llamada, así que no se ejecutó.',
  interrupted: 'la conexión se cortó antes de la respuesta.',
  failure: (code) => SPANISH_FAILURES[code],
  summaries: {
    add_flight_to_cart: ({ flightId }) => `Añadir el vuelo ${flightId} al carrito`,
    remove_from_cart: ({ flightId }) => `Quitar el vuelo ${flightId} del carrito`,
    select_seat: ({ seat }) => `Elegir el asiento ${seat}`,
  },
  connect: {
    disconnected: 'Sin conexión',
    reconnecting: 'Conectando…',
    ready: 'Esperando a un agente',
    connected: 'Agente conectado',
    standby: 'Una pestaña más nueva atiende las llamadas',
    takeCalls: 'Recuperar las llamadas',

    connectTitle: 'Conecta un agente',
    intro:
      'Un relay en tu equipo permite que tu propio cliente MCP llame a las herramientas de este carrito. Inícialo en la carpeta del laboratorio (con el paquete instalado, es «npx webmcp-lab relay»):',
    startCommand,
    connect: 'Conectar',
    retry: 'Reintentar ahora',
    stop: 'Dejar de intentar',
    endPairing: 'Desvincular',
    close: 'Cerrar',

    badAddress: (address) => `«${address}» no es una dirección como http://127.0.0.1:7331.`,
    unreachable: (url) => `Ningún relay responde en ${url}. Inicia uno y esta página lo encontrará.`,
    timedOut: (url) =>
      `Ningún relay responde en ${url}: la conexión se queda colgada. Si el relay está suspendido, reanúdalo o reinícialo.`,
    blocked:
      'El navegador impide que este sitio acceda a los programas de tu equipo. Permite el acceso a la red local en la configuración del sitio (solo con HTTPS) o abre la página desde localhost.',
    wrongOrigin: (url) => `Algo responde en ${url}, pero no a este sitio. Si es el relay, reinícialo con este comando.`,
    refused: (reason) => `El relay rechazó esta página: ${reason}`,
    ended: 'La vinculación terminó. Vuelve a conectar y dale a tu cliente el token nuevo.',
    revocationPending:
      'No se pudo contactar con el relay, así que el token anterior aún no está revocado. Esta página lo revocará en cuanto el relay vuelva. Déjala abierta o ábrela de nuevo entonces.',
    unlisted: 'Estas herramientas no aparecen en la lista de tu cliente:',

    chooseClient: 'Añade esta página a tu cliente MCP',
    otherClient: 'Otro (HTTP)',
    commandClient: 'Otro (stdio)',
    addToClaudeCode: 'Ejecuta esto en la carpeta donde usas Claude Code:',
    addToCursor: 'Añade esto a ~/.cursor/mcp.json:',
    tooLongForCursor: (limit) =>
      `Cursor puede omitir estas herramientas, porque el nombre del servidor y el de la herramienta suman más de ${limit} caracteres. Acorta el nombre del servidor en esta configuración o renombra las herramientas:`,
    tooLongWithPrefix: (prefix, limit) =>
      `Con un prefijo como «${prefix}», los nombres de estas herramientas superan los ${limit} caracteres, y el proveedor del modelo puede rechazar todas las solicitudes. Acorta el nombre del servidor en tu cliente o renombra las herramientas:`,
    addToCodex: 'Añade esto a ~/.codex/config.toml:',
    addToGemini: 'Añade esto a ~/.gemini/settings.json:',
    addToOpencode: 'Añade esto a ~/.config/opencode/opencode.json:',
    overStdio: 'Lanzar un comando (stdio) en lugar de usar HTTP',
    leavesAskingToPage:
      'Con esta configuración, el cliente no pregunta antes de una llamada. La página sigue preguntando por las que requieren aprobación.',
    addToVsCode: 'Ejecuta «MCP: Open User Configuration» y añade esto:',
    addOverHttp: 'Añade un servidor Streamable HTTP con esta dirección y esta cabecera:',
    addOverStdio: 'Para un cliente que solo puede lanzar un comando, como Claude Desktop:',
    keepSecret: 'Quien tenga este token puede llamar a las herramientas de la página: no lo subas a un repositorio.',
    copy: 'Copiar',
    copied: 'Copiado',
    copyFailed: 'Texto seleccionado. Cópialo con el teclado.',

    confirmTitle: '¿Permites esta acción?',
    changedSinceApproval: 'Esto cambió después de que lo aprobaras, así que no se ejecutó.',
    approvedBefore: 'Habías aprobado:',
    tool: 'Herramienta',
    arguments: 'Argumentos',
    emptyText: 'texto vacío',
    emptyList: 'lista vacía',
    emptyObject: 'sin campos',
    showAll: (characters) => `Mostrar los ${characters.toLocaleString('es')} caracteres`,
    showMore: (characters) => `Mostrar más de los ${characters.toLocaleString('es')} caracteres`,
    showItems: showMoreOf('elemento', 'elementos'),
    showFields: showMoreOf('campo', 'campos'),
    showLess: 'Mostrar menos',
    moreBelow: (count) => (count ? `${count.toLocaleString('es')} más abajo` : 'Hay más abajo'),
    moreAbove: (count) => (count ? `${count.toLocaleString('es')} más arriba` : 'Hay más arriba'),
    scrollFirst: 'Desplázate hasta el final antes de aprobar.',
    approveByKeyboard: 'Por si seguías escribiendo, Aprobar requiere un clic o Alt+Intro (⌥\u00a0Retorno).',
    expiresIn: (seconds) => `Caduca en ${seconds} s`,
    moreWaiting: (count) => `${count} más en espera`,
    approve: 'Aprobar',
    deny: 'Rechazar',
  },
};

export const text = { en, es };
