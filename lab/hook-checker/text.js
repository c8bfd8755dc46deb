const en = {
  title: 'Does your hook have these bugs?',
  intro:
    'Lint rules read it, and nine checks run it beside a model of a right hook. Your code runs only when you ask, in a sandbox, and stays in this browser.',
  whatToCheck: 'What to check',
  yourCode: 'Your code',
  challenge: (/** @type {number} */ number) => `Challenge ${number}`,
  solved: 'solved',
  check: 'Check',
  shortcut: 'Ctrl/⌘ + Enter checks too',
  example: 'Load an example',
  startOver: 'Start over',
  replaced: 'Your draft was replaced.',
  undo: 'Undo',
  hint: 'Hint',
  solution: 'Solution',
  useSolution: 'Put it in the editor',
  notSaved: 'This browser won’t store the draft, so a reload will lose it.',

  sheets: {
    own: {
      title: 'Paste a hook',
      brief:
        'JavaScript, TypeScript or JSX, under any name. A hook is called as `useTool({ name, title, description, inputSchema, outputSchema, annotations, execute })`. Any other file that registers tools is read by the lint rules.',
    },
    oldCart: {
      title: 'The agent reads an old cart',
      brief: 'The screen shows two passengers, and the agent insists on one. Repair the hook, in any way that works.',
      hint: 'The tool answers through `latest`. How often is `latest` brought up to date?',
      solution: 'Remove the `[]` from `useLayoutEffect`, so that the ref follows every commit.',
    },
    storm: {
      title: 'Every click sets off toolchange',
      brief: 'One component writes its schema inline, and its tool is announced anew on every render. Repair the hook.',
      hint: 'React compares dependencies by identity. Which one is a new object in each render?',
      solution: 'Take `tool.inputSchema` out of the dependencies. `contract` already holds it, as text.',
    },
    ghost: {
      title: 'The view is closed, the tool is not',
      brief: 'The seat map is gone, and the agent can still pick a seat. Repair the hook.',
      hint: 'The next registration aborts the previous one. What if there is no next one?',
      solution:
        'Return `() => controller.abort()` from the effect. React runs it before the next effect and on unmount, so `previous` can go.',
    },
    redConsole: {
      title: 'Red errors before any click',
      brief:
        'In development, the console shows an uncaught `AbortError` for each tool as the page loads. Repair the hook, without hiding real errors.',
      hint: '`registerTool()` returns a promise, and an early abort rejects it. So does a real refusal: `signal.aborted` tells them apart.',
      solution: 'Catch the promise, and report the error unless `signal.aborted` is true.',
    },
    deafCancel: {
      title: 'Cancel does nothing',
      brief: 'The agent gives up on a slow quote, and the work goes on regardless. Repair the hook.',
      hint: 'The browser calls `execute` with two arguments.',
      solution:
        'Pass the second argument on, as in `(input, options) => latest.current.execute(input, options)`. It holds the call’s signal.',
    },
  },

  notYet: 'The nine checks',
  checking: 'Checking…',
  noneRun: (/** @type {number} */ total) => `None of the ${total} checks was run`,
  someNotRun: (/** @type {number} */ count, /** @type {number} */ total) =>
    `${count} of ${total} checks ${count === 1 ? 'was' : 'were'} not run`,
  notRun: 'not run',
  blocked: 'Another check’s failure stopped this one. Mend that first.',
  compared: (/** @type {number} */ sequences, /** @type {number} */ steps) =>
    `Compared with a right hook over ${sequences} sequences, ${steps} steps in all.`,
  checkApp: 'To test it as it runs in your app: `npx webmcp-lab check <URL>`.',
  lint: {
    found: (/** @type {number} */ count) => `${count} lint ${count === 1 ? 'finding' : 'findings'}`,
    nothing: 'The lint rules found nothing.',
    unread: 'The lint rules couldn’t read the code, so it isn’t known what they would find.',
    line: (/** @type {number} */ line) => `Line ${line}`,
  },
  allPass: (/** @type {number} */ total) => `All ${total} checks pass`,
  someFail: (/** @type {number} */ count, /** @type {number} */ total) =>
    `${count} of ${total} checks ${count === 1 ? 'fails' : 'fail'}`,
  outdated: 'The code has changed since. Check it again.',
  whichHook: 'Hook to check',
  status: { passed: 'Passed:', failed: 'Failed:', waiting: 'Not run:' },
  expected: 'Expected',
  happened: 'What happened',
  goToLine: (/** @type {number} */ line) => `Go to line ${line}`,
  lesson: (/** @type {number} */ number) => `Lesson ${number} explains this`,
  timeline: 'Timeline',
  shortest: 'The shortest way there',
  tools: { cart: 'the cart', seats: 'the seat map' },
  modes: {
    strict: 'Turn on StrictMode',
    absent: 'Use a browser without WebMCP',
    late: 'Begin with `null` as the provider’s `modelContext`',
  },
  sameCommit: 'in the same commit',
  atOnce: 'at once, without waiting for the browser',
  beforeTimers: 'straight after that commit, before any timer',
  /** In these, `%tool` stands for a component, and `%part` for a part of its tool’s contract. */
  steps: {
    mount: 'Mount %tool',
    render: 'Render %tool with new state',
    inline: 'Render %tool with an equal contract in new objects',
    change: 'Change `%part` in %tool’s tool',
    update: 'Render %tool with new state and another `%part`, in one commit',
    omit: 'Leave `%part` out of %tool’s tool',
    restore: 'Put `%part` back in %tool’s tool',
    unmount: 'Unmount %tool',
    remount: 'Change %tool’s `key`, which unmounts it and mounts a new one in one commit',
    call: 'The agent calls %tool’s tool',
    decline: 'The agent calls %tool’s tool, and its `execute` returns `false`',
    throw: 'The agent calls %tool’s tool, and its `execute` throws',
    start: 'The agent starts a slow call to %tool’s tool',
    finish: 'The first slow call to %tool’s tool finishes',
    cancel: 'The agent cancels its first slow call to %tool’s tool',
    wait: 'A minute passes',
    connect: 'The provider gets its `modelContext`',
    refuse: 'Give the browser a reason to refuse: %part',
  },
  refusals: {
    takenName: 'another tool takes the name',
    illegalName: 'the tool’s name has spaces',
    emptyDescription: 'the tool’s description is empty',
    noDescription: 'the tool has no description',
    illegalSchema: 'the tool’s `inputSchema` is no object',
    policy: 'a permissions policy forbids tools (`NotAllowedError`)',
    insecure: 'a security rule forbids this one (`SecurityError`)',
  },

  /** What each check expects. Their titles are in the lab's own text, since the verdict names them too. */
  expectations: {
    renders: 'A render with a new `execute` and the same contract leaves every registration alone.',
    latest:
      'A call runs the latest render’s `execute` of that tool, once, even straight after the commit. The agent gets its result or learns that it failed.',
    unmount:
      'Once its component is gone, `getTools()` no longer lists the tool, and still lists another component’s. A component that takes its place can register the same name.',
    inline: 'A render with equal schemas and annotations in new objects leaves the registration alone.',
    contract:
      '`getTools()` shows the whole contract, and follows a change to any part of it. Only the name and the description are always there.',
    strict:
      'After StrictMode’s register, abort, register, the tool is listed, no rejection is left unhandled, and the abort isn’t reported as an error.',
    refusal:
      'Whatever the browser’s reason to refuse a tool, the hook tells someone: in the console, by throwing, through `onError` or in what it returns.',
    signal:
      '`execute(input, { signal })` gets the agent’s input, and a signal that aborts only when the agent cancels that call. The tool stays listed.',
    absent: 'With no `document.modelContext`, the component mounts, renders and unmounts without an error.',
  },

  faults: {
    registeredAgain: (/** @type {number} */ count) =>
      `The hook called \`registerTool()\` again ${count === 1 ? 'once' : `${count} times`}.`,
    stale: (/** @type {number} */ count) => `The screen showed ${count} passengers, and the agent was told:`,
    noAnswer: 'The agent didn’t get what `execute` returned.',
    neverAnswered: '`execute` had ended, and the agent was left waiting.',
    hidThrow:
      '`execute` threw, and the agent got what looks like a success. Throw it again, or return a result with `isError: true`. The agent was told:',
    ranAgain: (/** @type {number} */ count) => `One call ran \`execute\` ${count} times.`,
    cancelledEarly: 'The signal that `execute` got had aborted, although the agent hadn’t cancelled that call.',
    mixedUp:
      'A call to one tool ran the other’s `execute`. Look for a variable outside the hook, which every tool shares. The agent was told:',
    onlyOne:
      'Two components each offered a tool, and only one was listed. Look for a variable outside the hook, which every tool shares.',
    tookNeighbour:
      'Withdrawing one component’s tool removed another component’s tool. Look for a controller that every tool shares.',
    dropped: 'The hook was given this part of the contract, and didn’t pass it on to `registerTool()`:',
    falseAlarm:
      'The hook reported a problem that only StrictMode causes. Its own abort is no failure, so say nothing if `signal.aborted`. It said:',
    bareSignal: '`execute` got the signal itself, but a tool expects `{ signal }`. Pass the options on as they came.',
    stillListed: 'The tool was still listed, so an agent could still call it.',
    unlisted: 'The tool was no longer listed, although its component was mounted.',
    lostInRemount:
      'The browser refused the new component’s tool. The name is free only once the old clean-up has aborted, so abort at once, not in a timer or a promise.',
    unannounced: 'This part of the contract changed, and the list didn’t show the new value:',
    oldName: 'The tool was registered anew, and its old entry stayed in the list.',
    unhandled: (/** @type {number} */ count) =>
      `Nobody caught ${count === 1 ? 'this rejection' : `${count} rejections`}:`,
    swallowed: 'The tool wasn’t registered, and the hook behaved just as if it had been accepted.',
    gaveUp: 'After one refusal, the hook didn’t register a changed contract that the browser would have accepted.',
    noSignal: '`execute` got no signal.',
    otherSignal: '`execute` got a signal, but cancelling the call didn’t abort it, or not before a timer.',
    noInput: 'The agent’s input didn’t arrive whole. `execute` got:',
    threw: 'The code threw an error:',
    loop: 'The hook kept rendering or registering, so it was stopped. Look for an effect that sets state and depends on something that is new in each render.',
    hang: (/** @type {number} */ seconds) =>
      `The code didn’t respond for ${seconds} seconds, so it was stopped. Look for an endless loop.`,
    empty: 'There is no code yet. Write a hook, or paste one.',
    tooLong: (/** @type {number} */ limit) =>
      `The code is longer than ${limit.toLocaleString('en')} characters. Paste just the hook and its helpers.`,
    syntax: 'The code has a syntax error:',
    import:
      'The code uses a package that the lab doesn’t have. If the hook can do without it, check a copy that leaves this out:',
    toolkit:
      'Of `webmcp-lab`, a pasted hook can use only `useWebMCPTool` and `WebMCPContext`. To watch the toolkit, choose Toolkit in the lab. This can’t run here:',
    ownFile: 'The lab can’t see your other files. Paste the code of this import in its place:',
    noExport:
      'The lab’s React 19 has no export with this name. Check its spelling, and whether it was experimental or has been removed:',
    oldApi:
      'The hook uses an early form of WebMCP. Today, call `document.modelContext.registerTool(tool, { signal })`, and abort the signal to remove the tool. This is gone:',
    ownTools: 'This file has its tools built in. The checks hand a hook tools of their own, so they don’t apply here.',
    noHook: 'The checks hand a tool to a React hook, and this code has no hook that takes one.',
    neverRegistered:
      'The code ran, but never called `document.modelContext.registerTool()`. Look for an early `return`, an option that must be switched on, or a long timer.',
    otherArguments:
      'The hook registered something other than the tool that it was given. If it takes a tool in another form, add a hook that adapts it: `export default (tool) => useYourHook(…)`.',
    refused: 'The hook called `registerTool()`, and the browser refused what it passed:',
    withdrawn:
      'The hook registered the tool and removed it at once. An effect should return `() => controller.abort()`, not call it.',
    uncalled:
      'The tool was registered, but a call never reached its `execute`. Look at what the function that you register calls.',
    garbled: 'The sandbox’s answer made no sense. Does the code change built-ins, such as `JSON`?',
    notLoaded: 'The sandbox could not load. Check your connection or run `npm start`, and try again.',
  },
};

/** @type {typeof en} */
const es = {
  title: '¿Tiene tu hook estos fallos?',
  intro:
    'Las reglas de lint lo leen y nueve pruebas lo comparan con un modelo de hook correcto. Tu código solo se ejecuta cuando lo pides, en un entorno aislado, y no sale de este navegador.',
  whatToCheck: 'Qué revisar',
  yourCode: 'Tu código',
  challenge: (number) => `Reto ${number}`,
  solved: 'resuelto',
  check: 'Revisar',
  shortcut: 'También con Ctrl/⌘ + Intro',
  example: 'Cargar un ejemplo',
  startOver: 'Empezar de nuevo',
  replaced: 'Se sustituyó tu borrador.',
  undo: 'Deshacer',
  hint: 'Pista',
  solution: 'Solución',
  useSolution: 'Ponerla en el editor',
  notSaved: 'Este navegador no guarda el borrador, así que se perderá si recargas.',

  sheets: {
    own: {
      title: 'Pega un hook',
      brief:
        'JavaScript, TypeScript o JSX, con cualquier nombre. A un hook se le llama como `useTool({ name, title, description, inputSchema, outputSchema, annotations, execute })`. Cualquier otro archivo que registre herramientas lo leen las reglas de lint.',
    },
    oldCart: {
      title: 'El agente lee un carrito viejo',
      brief: 'La pantalla muestra dos pasajeros y el agente insiste en que hay uno. Repara el hook como prefieras.',
      hint: 'La herramienta responde a través de `latest`. ¿Cada cuánto se actualiza `latest`?',
      solution: 'Quita el `[]` de `useLayoutEffect` para que la ref siga cada commit.',
    },
    storm: {
      title: 'Cada clic dispara toolchange',
      brief:
        'Un componente escribe su esquema en línea y su herramienta se anuncia de nuevo en cada render. Repara el hook.',
      hint: 'React compara las dependencias por identidad. ¿Cuál es un objeto nuevo en cada render?',
      solution: 'Saca `tool.inputSchema` de las dependencias. `contract` ya lo contiene, como texto.',
    },
    ghost: {
      title: 'La vista se cierra, la herramienta no',
      brief: 'El mapa de asientos ya no está y el agente aún puede elegir asiento. Repara el hook.',
      hint: 'Cada registro aborta el anterior. ¿Y si no llega ninguno más?',
      solution:
        'Devuelve `() => controller.abort()` desde el efecto. React lo ejecuta antes del siguiente efecto y al desmontar, así que `previous` sobra.',
    },
    redConsole: {
      title: 'Errores en rojo antes del primer clic',
      brief:
        'En desarrollo, la consola muestra un `AbortError` sin capturar por herramienta al cargar la página. Repara el hook sin ocultar los errores reales.',
      hint: '`registerTool()` devuelve una promesa, que se rechaza si abortas pronto y también si el navegador no acepta el registro. `signal.aborted` distingue los dos casos.',
      solution: 'Captura la promesa e informa del error salvo que `signal.aborted` sea verdadero.',
    },
    deafCancel: {
      title: 'Cancelar no hace nada',
      brief: 'El agente desiste de una cotización lenta y el trabajo sigue igual. Repara el hook.',
      hint: 'El navegador llama a `execute` con dos argumentos.',
      solution:
        'Pasa también el segundo argumento: `(input, options) => latest.current.execute(input, options)`. Ahí va la señal de la llamada.',
    },
  },

  notYet: 'Las nueve pruebas',
  checking: 'Revisando…',
  noneRun: (total) => `No se ejecutó ninguna de las ${total} pruebas`,
  someNotRun: (count, total) => `No se ${count === 1 ? 'ejecutó' : 'ejecutaron'} ${count} de ${total} pruebas`,
  notRun: 'sin ejecutar',
  blocked: 'El fallo de otra prueba detuvo esta. Arréglalo primero.',
  compared: (sequences, steps) => `Comparado con un hook correcto en ${sequences} secuencias, ${steps} pasos en total.`,
  checkApp: 'Para probarlo mientras se ejecuta en tu aplicación: `npx webmcp-lab check <URL>`.',
  lint: {
    found: (count) => `${count} ${count === 1 ? 'aviso' : 'avisos'} de lint`,
    nothing: 'Las reglas de lint no encontraron nada.',
    unread: 'Las reglas de lint no pudieron leer el código, así que no se sabe qué encontrarían.',
    line: (line) => `Línea ${line}`,
  },
  allPass: (total) => `Pasa las ${total} pruebas`,
  someFail: (count, total) => `${count === 1 ? 'Falla' : 'Fallan'} ${count} de ${total} pruebas`,
  outdated: 'El código ha cambiado. Revísalo otra vez.',
  whichHook: 'Hook que se revisa',
  status: { passed: 'Superada:', failed: 'Fallida:', waiting: 'Sin ejecutar:' },
  expected: 'Lo esperado',
  happened: 'Lo que pasó',
  goToLine: (line) => `Ir a la línea ${line}`,
  lesson: (number) => `La lección ${number} lo explica`,
  timeline: 'Cronología',
  shortest: 'El camino más corto hasta ahí',
  tools: { cart: '«carrito»', seats: '«mapa de asientos»' },
  modes: {
    strict: 'Activar StrictMode',
    absent: 'Usar un navegador sin WebMCP',
    late: 'Empezar con `null` como `modelContext` del proveedor',
  },
  sameCommit: 'en el mismo commit',
  atOnce: 'enseguida, sin esperar al navegador',
  beforeTimers: 'justo después de ese commit, antes de cualquier temporizador',
  steps: {
    mount: 'Montar %tool',
    render: 'Renderizar %tool con un estado nuevo',
    inline: 'Renderizar %tool con el mismo contrato en objetos nuevos',
    change: 'Cambiar `%part` en la herramienta de %tool',
    update: 'Renderizar %tool con un estado nuevo y otro `%part`, en un mismo commit',
    omit: 'Quitar `%part` de la herramienta de %tool',
    restore: 'Devolver `%part` a la herramienta de %tool',
    unmount: 'Desmontar %tool',
    remount: 'Cambiar la `key` de %tool, lo que lo desmonta y monta otro en un mismo commit',
    call: 'El agente llama a la herramienta de %tool',
    decline: 'El agente llama a la herramienta de %tool, y su `execute` devuelve `false`',
    throw: 'El agente llama a la herramienta de %tool, y su `execute` lanza un error',
    start: 'El agente inicia una llamada lenta a la herramienta de %tool',
    finish: 'Termina la primera llamada lenta a la herramienta de %tool',
    cancel: 'El agente cancela su primera llamada lenta a la herramienta de %tool',
    wait: 'Pasa un minuto',
    connect: 'El proveedor recibe su `modelContext`',
    refuse: 'Dar al navegador un motivo para no aceptarla: %part',
  },
  refusals: {
    takenName: 'otra herramienta ocupa el nombre',
    illegalName: 'el nombre de la herramienta lleva espacios',
    emptyDescription: 'la descripción de la herramienta está vacía',
    noDescription: 'la herramienta no tiene descripción',
    illegalSchema: 'el `inputSchema` de la herramienta no es un objeto',
    policy: 'una política de permisos prohíbe las herramientas (`NotAllowedError`)',
    insecure: 'una regla de seguridad prohíbe esta (`SecurityError`)',
  },

  expectations: {
    renders: 'Un render con un `execute` nuevo y el mismo contrato no toca ningún registro.',
    latest:
      'Una llamada ejecuta una vez el `execute` del último render de esa herramienta, incluso justo después del commit. El agente recibe su resultado o se entera de que falló.',
    unmount:
      'Cuando su componente desaparece, `getTools()` deja de listar la herramienta y sigue listando la de otro componente. El que ocupe su lugar puede registrar el mismo nombre.',
    inline: 'Un render con los mismos esquemas y anotaciones en objetos nuevos no toca el registro.',
    contract:
      '`getTools()` muestra el contrato entero y refleja un cambio en cualquiera de sus partes. Solo el nombre y la descripción están siempre.',
    strict:
      'Después de que StrictMode registre, aborte y registre, la herramienta está en la lista, no queda ningún rechazo sin capturar y el aborto no se notifica como un error.',
    refusal:
      'Sea cual sea el motivo del navegador para no aceptar una herramienta, el hook avisa: en la consola, lanzando un error, con `onError` o en lo que devuelve.',
    signal:
      '`execute(input, { signal })` recibe la entrada del agente y una señal que solo se aborta cuando el agente cancela esa llamada. La herramienta sigue en la lista.',
    absent: 'Sin `document.modelContext`, el componente se monta, se renderiza y se desmonta sin errores.',
  },

  faults: {
    registeredAgain: (count) =>
      `El hook volvió a llamar a \`registerTool()\` ${count === 1 ? 'una vez' : `${count} veces`}.`,
    stale: (count) => `La pantalla mostraba ${count} pasajeros y el agente recibió:`,
    noAnswer: 'Al agente no le llegó lo que devolvió `execute`.',
    neverAnswered: '`execute` ya había terminado y el agente se quedó esperando.',
    hidThrow:
      '`execute` lanzó un error y al agente le llegó algo que parece un éxito. Vuelve a lanzarlo o devuelve un resultado con `isError: true`. El agente recibió:',
    ranAgain: (count) => `Una sola llamada ejecutó \`execute\` ${count} veces.`,
    cancelledEarly:
      'La señal que recibió `execute` se había abortado, aunque el agente no había cancelado esa llamada.',
    mixedUp:
      'La llamada a una herramienta ejecutó el `execute` de la otra. Busca una variable fuera del hook, que todas comparten. El agente recibió:',
    onlyOne:
      'Dos componentes ofrecieron una herramienta cada uno y solo una apareció en la lista. Busca una variable fuera del hook, que todas comparten.',
    tookNeighbour:
      'Al retirar la herramienta de un componente se retiró la de otro. Busca un controlador que compartan todas las herramientas.',
    dropped: 'El hook recibió esta parte del contrato y no se la pasó a `registerTool()`:',
    falseAlarm:
      'El hook avisó de un problema que solo causa StrictMode. Su propio aborto no es un fallo, así que no digas nada si `signal.aborted`. Dijo:',
    bareSignal:
      '`execute` recibió la señal suelta, pero una herramienta espera `{ signal }`. Pasa las opciones tal como llegan.',
    stillListed: 'La herramienta seguía en la lista, así que un agente aún podía llamarla.',
    unlisted: 'La herramienta ya no estaba en la lista, aunque su componente seguía montado.',
    lostInRemount:
      'El navegador no aceptó la herramienta del componente nuevo. El nombre solo queda libre cuando la limpieza del anterior aborta, así que aborta al instante, no en un temporizador ni en una promesa.',
    unannounced: 'Cambió esta parte del contrato y la lista no mostró el valor nuevo:',
    oldName: 'La herramienta se registró de nuevo y su entrada anterior se quedó en la lista.',
    unhandled: (count) => `Nadie capturó ${count === 1 ? 'este rechazo' : `${count} rechazos`}:`,
    swallowed: 'La herramienta no quedó registrada y el hook se comportó como si el navegador la hubiera aceptado.',
    gaveUp: 'Tras un rechazo, el hook no registró un contrato cambiado que el navegador habría aceptado.',
    noSignal: '`execute` no recibió ninguna señal.',
    otherSignal: '`execute` recibió una señal, pero cancelar la llamada no la abortó, o no antes de un temporizador.',
    noInput: 'La entrada del agente no llegó entera. `execute` recibió:',
    threw: 'El código lanzó un error:',
    loop: 'El hook no paraba de renderizar o de registrar, así que se detuvo. Busca un efecto que cambie el estado y dependa de algo que es nuevo en cada render.',
    hang: (seconds) => `El código no respondió en ${seconds} segundos, así que se detuvo. Busca un bucle infinito.`,
    empty: 'Aún no hay código. Escribe un hook o pega uno.',
    tooLong: (limit) =>
      `El código supera los ${limit.toLocaleString('es')} caracteres. Pega solo el hook y sus funciones auxiliares.`,
    syntax: 'El código tiene un error de sintaxis:',
    import:
      'El código usa un paquete que el laboratorio no tiene. Si el hook puede prescindir de él, revisa una copia sin esto:',
    toolkit:
      'De `webmcp-lab`, un hook pegado solo puede usar `useWebMCPTool` y `WebMCPContext`. Para ver el toolkit, elige Toolkit en el laboratorio. Esto no puede ejecutarse aquí:',
    ownFile: 'Desde aquí no se ven tus otros archivos. Pega el código de esta importación en su lugar:',
    noExport:
      'El React 19 del laboratorio no exporta nada con este nombre. Revisa cómo se escribe y si era experimental o se ha eliminado:',
    oldApi:
      'El hook usa una forma antigua de WebMCP. Hoy se llama a `document.modelContext.registerTool(tool, { signal })` y se aborta la señal para retirar la herramienta. Esto ya no existe:',
    ownTools:
      'Este archivo lleva sus herramientas incorporadas. Las pruebas le pasan a un hook las suyas propias, así que aquí no se aplican.',
    noHook:
      'Las pruebas le pasan una herramienta a un hook de React, y este código no tiene ningún hook que la reciba.',
    neverRegistered:
      'El código se ejecutó, pero nunca llamó a `document.modelContext.registerTool()`. Busca un `return` prematuro, una opción que haya que activar o un temporizador largo.',
    otherArguments:
      'El hook registró algo distinto de la herramienta que recibió. Si espera la herramienta de otra forma, añade un hook que lo adapte: `export default (tool) => useTuHook(…)`.',
    refused: 'El hook llamó a `registerTool()` y el navegador no aceptó lo que le pasó:',
    withdrawn:
      'El hook registró la herramienta y la retiró al instante. Un efecto debe devolver `() => controller.abort()`, no llamarlo.',
    uncalled:
      'La herramienta se registró, pero la llamada no llegó a su `execute`. Mira a qué llama la función que registras.',
    garbled:
      'La respuesta del entorno aislado no tiene sentido. ¿Modifica el código algún objeto integrado, como `JSON`?',
    notLoaded: 'No se pudo cargar el entorno aislado. Revisa tu conexión o ejecuta `npm start`, y vuelve a intentarlo.',
  },
};

export const text = { en, es };
