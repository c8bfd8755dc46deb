// Each rule's messages. They say what goes wrong for the agent, and how to mend it.
export const text = {
  en: {
    'handle-registration': {
      description: 'Handle the promise of registerTool(), and report a refusal',
      unhandled:
        'Nothing handles the promise of this registration. If the browser refuses the tool, the agent never gets it, and an early abort is an unhandled rejection. Add a `.catch()` that reports the error unless `signal.aborted`.',
      notAwaited:
        'This `try` can’t catch a refusal, because `registerTool()` rejects a promise that isn’t awaited. The agent would be left without the tool. Use `await`, or add a `.catch()` that reports the error unless `signal.aborted`.',
      swallowed:
        'Every error of this registration is thrown away, so if the browser refuses the tool, the agent never gets it and nobody is told. Ignore the error only if `signal.aborted`, and report the rest.',
      reportsAbort:
        'The clean-up aborts this registration, and an early abort rejects its promise, so each mount under StrictMode is reported as a failure that hides the real ones. Report the error only `if (!signal.aborted)`.',
      notACleanUp:
        '`registerTool()` returns a promise, not a clean-up, so using it as one never withdraws the tool, and a refusal goes unhandled. Pass `{ signal }` and abort it in the clean-up, and add a `.catch()` that reports the error unless `signal.aborted`.',
      suggestion: 'Catch the rejection, and report a refusal',
    },
    'withdraw-tool': {
      description: 'Withdraw an effect’s tool in its clean-up',
      noSignal:
        'This tool has no signal, so agents can still call it after its component has gone, and the next mount is refused as a duplicate. Pass `{ signal: controller.signal }` as the second argument, and abort the controller in the clean-up.',
      misplaced:
        'The browser doesn’t get this signal, so agents can still call the tool after its component has gone. Write `registerTool(tool, { signal: controller.signal })`.',
      noAbort:
        'No clean-up aborts this tool’s signal, so agents can still call it after its component has gone. End the effect with `return () => controller.abort()`.',
      asyncEffect:
        'React gets no clean-up from an async effect, so agents can still call this tool after its component has gone. Make the effect a plain function that ends with `return () => controller.abort()`.',
    },
    'stable-registration': {
      description: 'Register a tool again only when its contract changes',
      noDependencies:
        'This effect has no dependency list, so it registers its tool again after every render, and the agent has to list the tools again each time. Depend on the contract’s JSON, and read the handler through a ref.',
      newDependency:
        '`{{name}}` is a new value in each render, so the tool is registered again and the agent has to list the tools again each time. Depend on the contract’s JSON and read the handler through a ref, or make the value outside the component.',
      callersDependency:
        'If a caller of this hook writes its tool inline, `{{name}}` is a new value in each render, so the tool is registered again and the agent has to list the tools again each time. Depend on the contract’s JSON, and read the handler through a ref.',
      handlersState:
        'Only the handler reads `{{state}}`, yet each change of it registers the tool again, and the agent has to list the same tools again. Read it through a ref that every render updates, and take `{{name}}` out of the dependencies.',
      inRender:
        'This registers a tool on every render. The browser refuses each repeat as a duplicate, so the agent keeps the first render’s tool. Register it in an effect.',
    },
    'fresh-tool': {
      description: 'Don’t keep a tool’s handler or contract from an old render',
      staleHandler:
        'The tool keeps `{{name}}` from the render that registered it, so the agent gets old answers. Set a ref to it in a `useLayoutEffect` with no dependency list, and have the handler read `ref.current`, or the store, when it is called.',
      keptHandler:
        'The tool keeps the handler that `{{name}}` gave it when it was registered, so the agent gets old answers. Set a ref to the handler in a `useLayoutEffect` with no dependency list, and register `execute: (input, options) => ref.current(input, options)`.',
      staleMemo:
        'This `{{hook}}` keeps `{{name}}` from an old render, so the agent gets an old tool. Add `{{name}}` to its dependencies.',
      staleContract:
        'The tool’s `{{field}}` comes from `{{name}}`, but the effect doesn’t run again when that changes, so the agent keeps the old contract. Add it to the dependencies, as JSON if it is an object.',
      staleRef:
        '`{{name}}` is read from a ref that later renders don’t update, so the agent gets an old tool. Set the ref in a `useLayoutEffect` with no dependency list.',
    },
    'settled-result': {
      description: 'Don’t work out a tool’s answer inside a state updater',
      inUpdater:
        '`{{name}}` is assigned inside a state updater, which React may run only after this line, so the agent gets a wrong answer although the state does change. Work out `{{name}}` before setting the state, from a ref that holds the latest state.',
    },
    'forward-signal': {
      description: 'Pass a call’s { signal } on to the handler',
      dropped:
        'The wrapper doesn’t pass on the second argument of `execute`, so this handler never learns that the agent has cancelled the call. Write `(input, options) => handler(input, options)`.',
      suggestion: 'Pass the options on',
    },
    'current-api': {
      description: 'Use document.modelContext, registerTool() and a signal',
      navigator:
        'Current browsers have no `navigator.modelContext`, so agents get no tools from this code. Use `document.modelContext`, with the old one as a fallback if you need it.',
      navigatorGuard:
        'Current browsers have no `navigator.modelContext`, so this test keeps the tool from agents. Test `document.modelContext`.',
      provideContext:
        'Current browsers have no `provideContext()`, so agents get none of these tools. Call `registerTool(tool, { signal })` for each.',
      unregister:
        'Current browsers have no `{{method}}()`, so it can’t take a tool away from agents. Register the tool with `{ signal }`, and abort that instead.',
      userInteraction:
        'Current browsers have no `requestUserInteraction()`: the second argument of `execute` is `{ signal }`, so the person is never asked. Show your own dialog, and await its answer in the handler.',
      suggestion: 'Use document.modelContext throughout this file',
    },
    'boolean-hints': {
      description: 'Write a tool’s hints as booleans',
      text: '`{{hint}}` is text, and the browser takes any text but an empty one as true, so even "false" tells the agent yes. Write `true` or `false` without quotes.',
    },
  },
  es: {
    'handle-registration': {
      description: 'Gestiona la promesa de registerTool() e informa de los rechazos',
      unhandled:
        'Nada gestiona la promesa de este registro. Si el navegador no acepta la herramienta, el agente nunca la recibe, y abortar pronto deja un rechazo sin gestionar. Añade un `.catch()` que informe del error salvo si `signal.aborted`.',
      notAwaited:
        'Este `try` no captura el rechazo, porque nadie espera la promesa de `registerTool()`. El agente se quedaría sin la herramienta. Usa `await`, o añade un `.catch()` que informe del error salvo si `signal.aborted`.',
      swallowed:
        'Se descartan todos los errores de este registro: si el navegador no acepta la herramienta, el agente nunca la recibe y nadie se entera. Ignora el error solo si `signal.aborted`, e informa de los demás.',
      reportsAbort:
        'La limpieza aborta este registro, y abortar pronto rechaza su promesa: cada montaje con StrictMode aparece como un fallo que tapa los de verdad. Informa del error solo `if (!signal.aborted)`.',
      notACleanUp:
        '`registerTool()` devuelve una promesa, no una limpieza: usarla como tal nunca retira la herramienta, y los rechazos quedan sin gestionar. Pasa `{ signal }` y aborta esa señal en la limpieza, y añade un `.catch()` que informe del error salvo si `signal.aborted`.',
      suggestion: 'Capturar el rechazo e informar de él',
    },
    'withdraw-tool': {
      description: 'Retira la herramienta de un efecto en su limpieza',
      noSignal:
        'Esta herramienta no tiene señal: los agentes pueden llamarla cuando su componente ya no está, y el siguiente montaje se rechaza por duplicado. Pasa `{ signal: controller.signal }` como segundo argumento y aborta el controlador en la limpieza.',
      misplaced:
        'El navegador no recibe esta señal, así que los agentes pueden llamar a la herramienta cuando su componente ya no está. Escribe `registerTool(tool, { signal: controller.signal })`.',
      noAbort:
        'Ninguna limpieza aborta la señal de esta herramienta, así que los agentes pueden llamarla cuando su componente ya no está. Termina el efecto con `return () => controller.abort()`.',
      asyncEffect:
        'React no recibe la limpieza de un efecto asíncrono, así que los agentes pueden llamar a esta herramienta cuando su componente ya no está. Usa una función normal que termine con `return () => controller.abort()`.',
    },
    'stable-registration': {
      description: 'Vuelve a registrar una herramienta solo si cambia su contrato',
      noDependencies:
        'Este efecto no tiene lista de dependencias: registra su herramienta tras cada render, y el agente tiene que volver a pedir la lista cada vez. Depende del JSON del contrato y lee el manejador desde una ref.',
      newDependency:
        '`{{name}}` es un valor nuevo en cada render: la herramienta se registra otra vez y el agente tiene que volver a pedir la lista. Depende del JSON del contrato y lee el manejador desde una ref, o crea el valor fuera del componente.',
      callersDependency:
        'Si quien llama a este hook escribe su herramienta en línea, `{{name}}` es un valor nuevo en cada render: la herramienta se registra otra vez y el agente tiene que volver a pedir la lista. Depende del JSON del contrato y lee el manejador desde una ref.',
      handlersState:
        'Solo el manejador lee `{{state}}`, pero cada cambio registra otra vez la herramienta y el agente tiene que volver a pedir la misma lista. Léelo desde una ref que se actualice en cada render y quita `{{name}}` de las dependencias.',
      inRender:
        'Esto registra una herramienta en cada render. El navegador rechaza cada repetición por duplicada, así que el agente se queda con la del primer render. Regístrala en un efecto.',
    },
    'fresh-tool': {
      description: 'No conserves el manejador ni el contrato de un render antiguo',
      staleHandler:
        'La herramienta conserva `{{name}}` del render que la registró, así que el agente recibe respuestas antiguas. Asígnalo a una ref en un `useLayoutEffect` sin lista de dependencias, y haz que el manejador lea `ref.current`, o el store, en cada llamada.',
      keptHandler:
        'La herramienta conserva el manejador que `{{name}}` le dio al registrarse, así que el agente recibe respuestas antiguas. Asigna el manejador a una ref en un `useLayoutEffect` sin lista de dependencias y registra `execute: (input, options) => ref.current(input, options)`.',
      staleMemo:
        'Este `{{hook}}` conserva `{{name}}` de un render antiguo, así que el agente recibe una herramienta antigua. Añade `{{name}}` a sus dependencias.',
      staleContract:
        'El campo `{{field}}` viene de `{{name}}`, pero el efecto no se repite cuando eso cambia, así que el agente conserva el contrato antiguo. Añádelo a las dependencias, como JSON si es un objeto.',
      staleRef:
        '`{{name}}` se lee de una ref que los renders posteriores no actualizan, así que el agente recibe una herramienta antigua. Asigna la ref en un `useLayoutEffect` sin lista de dependencias.',
    },
    'settled-result': {
      description: 'No calcules la respuesta de una herramienta dentro de un actualizador de estado',
      inUpdater:
        '`{{name}}` se asigna dentro de un actualizador de estado, que React puede ejecutar después de esta línea: el agente recibe una respuesta errónea aunque el estado sí cambia. Calcula `{{name}}` antes de cambiar el estado, desde una ref con el estado más reciente.',
    },
    'forward-signal': {
      description: 'Pasa el { signal } de la llamada al manejador',
      dropped:
        'El envoltorio no pasa el segundo argumento de `execute`, así que este manejador nunca sabe que el agente ha cancelado la llamada. Escribe `(input, options) => handler(input, options)`.',
      suggestion: 'Pasar las opciones',
    },
    'current-api': {
      description: 'Usa document.modelContext, registerTool() y una señal',
      navigator:
        'Los navegadores actuales no tienen `navigator.modelContext`, así que los agentes no reciben herramientas de este código. Usa `document.modelContext`, con el antiguo como alternativa si lo necesitas.',
      navigatorGuard:
        'Los navegadores actuales no tienen `navigator.modelContext`, así que esta comprobación deja a los agentes sin la herramienta. Comprueba `document.modelContext`.',
      provideContext:
        'Los navegadores actuales no tienen `provideContext()`, así que los agentes no reciben estas herramientas. Llama a `registerTool(tool, { signal })` con cada una.',
      unregister:
        'Los navegadores actuales no tienen `{{method}}()`, así que no retira ninguna herramienta. Regístrala con `{ signal }` y aborta esa señal.',
      userInteraction:
        'Los navegadores actuales no tienen `requestUserInteraction()`: el segundo argumento de `execute` es `{ signal }`, así que nunca se pregunta a la persona. Muestra tu propio diálogo y espera su respuesta en el manejador.',
      suggestion: 'Usar document.modelContext en todo el archivo',
    },
    'boolean-hints': {
      description: 'Escribe las pistas de una herramienta como booleanos',
      text: '`{{hint}}` es texto, y el navegador toma por verdadero cualquier texto no vacío: hasta "false" le dice que sí al agente. Escribe `true` o `false` sin comillas.',
    },
  },
};
