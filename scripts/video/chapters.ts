// The video's script. `{toolchange}` in a caption is that entry of `counts`, which must be what the screen shows.

import type { Language } from '../../common/ui/language.js';
import type { Counts, Step } from '../../devtools/meter/types.ts';
import { CONSENT, CONVERSATION, SCENARIOS } from '../../lab/scenarios.js';
import type { Settings, ViewName } from '../../lab/settings.js';

export type Translated = Record<Language, string>;

export interface Beat extends Translated {
  /**
   * What the caption claims: counter values, and text within elements. Both are checked when the caption appears and
   * when it ends.
   */
  counts?: Partial<Counts>;
  shows?: Record<string, string>;
  /** What to outline. By default, the things that the caption makes claims about. */
  focus?: string;

  /** What happens while the caption shows, in this order. */
  view?: ViewName | 'lab';
  settings?: Partial<Settings>;
  /** Opens the editor, types over some of the code, and runs it. */
  edit?: { find: string; type: string };
  steps?: Step[];
  /** Opens or closes the `<details>` that this selector matches. */
  toggle?: string;
  client?: 'connect' | 'ask' | 'approve';
  /** The caption stays until an element matches this selector. */
  until?: string;

  /** The chapter's "try this" link leads to the state at this beat. */
  tryThis?: true;
  /** The README's animation shows these beats. */
  preview?: true;
}

export interface Chapter {
  title: Translated;
  beats: Beat[];
}

const LAST_TURN = '.agent .turn:last-child';
const { addThenRead, fiveChanges, changeThenRead, seatMap, slowWorker } = SCENARIOS;

export const CHAPTERS: Chapter[] = [
  {
    title: { en: 'The stale closure', es: 'El closure obsoleto' },
    beats: [
      {
        en: 'With WebMCP, a page offers tools to an AI agent. This flight cart registers {registrations} of them from React.',
        es: 'Con WebMCP, una página ofrece herramientas a un agente de IA. Este carrito de vuelos registra {registrations} desde React.',
        counts: { registrations: 5 },
        focus: '.tools',
      },
      {
        en: 'The obvious way is to register each tool once, on mount. Add two flights and a passenger.',
        es: 'Lo obvio es registrar cada herramienta una vez, al montar. Añade dos vuelos y un pasajero.',
        settings: { hook: 'stale' },
        steps: addThenRead.slice(0, -1),
      },
      { en: 'Now the agent reads the cart.', es: 'Ahora el agente lee el carrito.', steps: addThenRead.slice(-1) },
      {
        en: 'It is told that the cart is empty. The tool still answers from the first render, and nothing warns you.',
        es: 'Le responden que está vacío. La herramienta sigue respondiendo desde el primer render y nada te avisa.',
        shows: { [LAST_TURN]: 'empty cart' },
        tryThis: true,
      },
    ],
  },
  {
    title: { en: 'Naive against Contract', es: 'El hook ingenuo frente al de contrato' },
    beats: [
      {
        en: 'The Naive hook cures that by registering again on every render. Make five changes.',
        es: 'El hook ingenuo lo arregla registrando de nuevo en cada render. Haz cinco cambios.',
        settings: { hook: 'naive' },
        steps: fiveChanges,
        focus: '.counters',
        preview: true,
      },
      {
        en: '{registrations} registrations and {toolchange} toolchange events, for a list of tools that never changed.',
        es: '{registrations} registros y {toolchange} eventos toolchange, por una lista de herramientas que nunca cambió.',
        counts: { registrations: 25, toolchange: 45 },
        shows: { '[data-list-changes]': '0' },
        focus: '.counters',
        tryThis: true,
        preview: true,
      },
      {
        en: 'The Contract hook registers only when a tool’s contract changes. Make the same five changes.',
        es: 'El hook de contrato solo registra cuando cambia el contrato de la herramienta. Haz los mismos cinco cambios.',
        settings: { hook: 'contract' },
        steps: changeThenRead,
        focus: '.counters',
        preview: true,
      },
      {
        en: 'Still the {toolchange} events of the mount, and only a right answer turns the verdict green.',
        es: 'Siguen siendo los {toolchange} eventos del montaje, y solo una respuesta correcta pone el veredicto en verde.',
        counts: { toolchange: 5 },
        shows: {
          '[data-run-verdict=clean]': 'A clean run',
          [`${LAST_TURN}[data-status=ok]`]: 'IB-6584, AV-010 · 2 pax',
        },
        preview: true,
      },
    ],
  },
  {
    title: { en: 'StrictMode and the catch', es: 'StrictMode y la captura' },
    beats: [
      {
        en: 'registerTool() returns a promise. Turn StrictMode on, and stop catching that promise.',
        es: 'registerTool() devuelve una promesa. Activa StrictMode y deja de capturar esa promesa.',
        settings: { strict: true, catch: false },
      },
      {
        en: 'StrictMode aborts {aborts} registrations while they are pending: {rejections} unhandled rejections before any click.',
        es: 'StrictMode aborta {aborts} registros aún pendientes: {rejections} rechazos sin capturar antes del primer clic.',
        counts: { aborts: 5, rejections: 5 },
        tryThis: true,
      },
      {
        en: 'Turning StrictMode off would only hide the bug. Catch the promise instead.',
        es: 'Desactivar StrictMode solo escondería el error. Mejor captura la promesa.',
        settings: { catch: true },
      },
      {
        en: 'The same {aborts} aborts, and {rejections} unhandled rejections.',
        es: 'Las mismas {aborts} señales abortadas y {rejections} rechazos sin capturar.',
        counts: { aborts: 5, rejections: 0 },
      },
    ],
  },
  {
    title: { en: 'The seat map', es: 'El mapa de asientos' },
    beats: [
      {
        en: 'A tool lives as long as its component. Opening the seat map adds select_seat, and the agent asks for 12A.',
        es: 'Una herramienta vive lo que su componente. Al abrir el mapa aparece select_seat, y el agente pide el 12A.',
        settings: { strict: false },
        steps: seatMap.slice(0, 2),
      },
      {
        en: 'The seat is occupied. That fact is in the component’s local state.',
        es: 'El asiento está ocupado. Ese dato vive en el estado local del componente.',
        shows: { [LAST_TURN]: 'Seat 12A is occupied' },
      },
      {
        en: 'Refresh availability, and the agent makes the same call.',
        es: 'Actualiza la disponibilidad y el agente repite la llamada.',
        steps: [...seatMap.slice(2, 3), ...seatMap.slice(-1)],
      },
      {
        en: 'Now it gets the seat. The tool saw the new state, and was registered only once.',
        es: 'Ahora consigue el asiento. La herramienta vio el estado nuevo y solo se registró una vez.',
        shows: { [`${LAST_TURN}[data-status=ok]`]: '12A', '[data-tool=select_seat]': 'registered ×1' },
        tryThis: true,
      },
    ],
  },
  {
    title: { en: 'The slow worker', es: 'El worker lento' },
    beats: [
      {
        en: 'quote_fare asks a Web Worker. Slow the worker down, and the agent asks for a quote.',
        es: 'quote_fare consulta a un Web Worker. Haz que tarde más, y el agente pide una cotización.',
        settings: {},
        steps: [...slowWorker.slice(0, 2), ...slowWorker.slice(3, 4)],
      },
      {
        en: 'After 1.5 s the agent gets a TimeoutError that it can read, instead of waiting for ever.',
        es: 'A los 1,5 s el agente recibe un TimeoutError que puede leer, en vez de esperar sin fin.',
        shows: { [LAST_TURN]: 'TimeoutError: The fare worker did not answer within 1.5 s' },
        tryThis: true,
      },
      {
        en: 'The worker did answer in the end. Requests have ids, so the late reply was dropped.',
        es: 'El worker acabó respondiendo. Cada solicitud lleva un id, así que la respuesta tardía se descartó.',
        shows: { '.quote': 'came late and was dropped' },
      },
    ],
  },
  {
    title: { en: 'The description that keeps changing', es: 'La descripción que no deja de cambiar' },
    beats: [
      {
        en: 'Put the subtotal in a tool’s description, and add a flight between two turns.',
        es: 'Pon el subtotal en la descripción de una herramienta y añade un vuelo entre dos turnos.',
        settings: { described: true },
        steps: CONVERSATION.slice(0, 3),
      },
      {
        en: 'Now the list of tools really changes, and no hook can cure that.',
        es: 'Ahora la lista de herramientas cambia de verdad, y eso no lo arregla ningún hook.',
        shows: { '[data-run-verdict=faulty]': 'The description holds the subtotal', '[data-list-changes]': '1' },
        focus: '[data-run-verdict], .sent > summary',
        toggle: '.sent',
        until: '.requests',
        tryThis: true,
      },
      {
        en: 'An agent that lists once keeps the old subtotal. One that lists again loses its cache.',
        es: 'Un agente que lista una vez se queda con el subtotal viejo. Uno que vuelve a listar pierde su caché.',
        shows: { '[data-agent=once]': 'The model reads $0', '[data-agent=again]': 'could no longer reuse' },
      },
      {
        en: 'Keep the subtotal in the answer alone.',
        es: 'Deja el subtotal solo en la respuesta.',
        settings: { described: false },
        steps: CONVERSATION.slice(0, 3),
        toggle: '.sent',
      },
      {
        en: 'The list never changes, and the answer is fresh.',
        es: 'La lista no cambia y la respuesta está al día.',
        shows: { '[data-run-verdict=clean]': 'A clean run', '[data-list-changes]': '0' },
        focus: '[data-run-verdict], .sent > summary',
      },
    ],
  },
  {
    title: { en: 'Side by side', es: 'Los cuatro a la vez' },
    beats: [
      {
        en: 'Here one scenario plays against four real, isolated runs at once.',
        es: 'Aquí un mismo escenario corre a la vez en cuatro ejecuciones reales y aisladas.',
        view: 'compare',
        until: '[data-verdict=wrong]',
      },
      {
        en: 'One hook is noisy, and one is wrong.',
        es: 'Un hook es ruidoso y otro se equivoca.',
        shows: { '.run[data-hook=naive]': 'Noisy', '.run[data-hook=stale]': 'Wrong' },
        tryThis: true,
      },
      {
        en: 'The Contract hook, which you can copy, and the toolkit, which you can install, are neither.',
        es: 'El hook de contrato, que puedes copiar, y el toolkit, que puedes instalar, no tienen esos problemas.',
        shows: { '.run[data-hook=contract]': 'Quiet and right', '.run[data-hook=toolkit]': 'Quiet and right' },
      },
    ],
  },
  {
    title: { en: 'Change the code', es: 'Cambia el código' },
    beats: [
      {
        en: 'The code beside the cart is the hook’s real source, and you can change it.',
        es: 'El código junto al carrito es el del propio hook, y puedes cambiarlo.',
        view: 'lab',
        settings: {},
        focus: '[data-code]',
      },
      {
        en: 'Take the ref out of the Contract hook’s call, and run it as your own hook.',
        es: 'Quita la ref de la llamada del hook de contrato y ejecútalo como tu propio hook.',
        edit: { find: 'latest.current.execute', type: 'tool.execute' },
        shows: { '[data-code]': 'function useWebMCPTool(' },
        tryThis: true,
      },
      {
        en: 'Add a flight, and let the agent read the cart.',
        es: 'Añade un vuelo y deja que el agente lea el carrito.',
        steps: [...addThenRead.slice(0, 1), ...addThenRead.slice(-1)],
      },
      {
        en: 'The verdict names the old render, and the line to blame lights up.',
        es: 'El veredicto nombra el render antiguo y la línea culpable se ilumina.',
        shows: { '[data-run-verdict]': 'came from render 1', '[data-lit=stale]': 'tool.execute(' },
      },
    ],
  },
  {
    title: { en: 'What did you approve?', es: '¿Qué aprobaste?' },
    beats: [
      {
        en: 'The agent asks to pay. While the prompt is open, a second flight goes into the cart.',
        es: 'El agente pide pagar. Mientras la confirmación está abierta, entra un segundo vuelo en el carrito.',
        settings: { hook: 'contract' },
        steps: CONSENT.plain.slice(0, -1),
        focus: '.checkout',
      },
      { en: 'You approve.', es: 'Apruebas.', steps: CONSENT.plain.slice(-1), focus: '.checkout' },
      {
        en: 'You approved $742, and a prompt as people first write it has charged $1431.',
        es: 'Aprobaste $742, y una confirmación tal como se suele escribir ha cobrado $1431.',
        shows: { '[data-shown=approved]': '$742', '[data-shown=charged]': '$1431' },
        focus: '.checkout',
        tryThis: true,
      },
      {
        en: 'Now the same with the toolkit, which makes the summary again before it runs the tool.',
        es: 'Ahora lo mismo con el toolkit, que vuelve a crear el resumen antes de ejecutar la herramienta.',
        settings: { hook: 'toolkit' },
        steps: CONSENT.toolkit.slice(0, -1),
        focus: '.checkout',
      },
      {
        en: 'The sum has changed, so it charges nothing and asks again.',
        es: 'El importe cambió, así que no cobra nada y vuelve a preguntar.',
        shows: { '[data-prompt]': '$1431', '[data-shown=charged]': '$0' },
        focus: '.checkout',
      },
    ],
  },
  {
    title: { en: 'A real MCP client', es: 'Un cliente MCP real' },
    beats: [
      {
        en: 'A relay on your computer connects the page to a real MCP client: here, the official SDK’s.',
        es: 'Un relay en tu equipo conecta la página con un cliente MCP real: aquí, el del SDK oficial.',
        view: 'connect',
        settings: { hook: 'contract' },
        client: 'connect',
        tryThis: true,
      },
      {
        en: 'The client asks to add a flight. That changes the cart, so the call waits for you.',
        es: 'El cliente pide añadir un vuelo. Eso cambia el carrito, así que la llamada espera tu permiso.',
        client: 'ask',
      },
      { en: 'Approve it.', es: 'Apruébala.', client: 'approve' },
      {
        en: 'The flight is in the cart, and there have still been only {registrations} registrations.',
        es: 'El vuelo está en el carrito y sigue habiendo solo {registrations} registros.',
        counts: { registrations: 5 },
        shows: { '.cart': 'IB-6584' },
      },
      {
        en: 'Register the contract, fetch fresh answers, and catch the promise. Run npm start to try it yourself.',
        es: 'Registra el contrato, responde con datos al día y captura la promesa. Ejecuta npm start para probarlo.',
      },
    ],
  },
];

export function captionOf(beat: Beat): Translated {
  const fill = (caption: string) =>
    caption.replace(/\{(\w+)\}/g, (_, name: keyof Counts) => {
      if (beat.counts?.[name] === undefined) throw new Error(`"${caption}" names a counter that it doesn't check.`);
      return `${beat.counts[name]}`;
    });
  return { en: fill(beat.en), es: fill(beat.es) };
}
