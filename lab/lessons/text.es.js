import { NAIVE_CLIENT_COST } from './client-cost.js';

/** @type {typeof import('./text.en.js').en} */
export const es = {
  title: 'Lecciones',
  done: (count, total) => `${count} de ${total} completadas`,
  states: { untried: 'sin hacer', right: 'acertaste', wrong: 'no acertaste' },
  noSuchLesson: (total) => `La URL pide una lección que no existe. Van de la 1 a la ${total}.`,
  notSaved: 'Tu progreso no se puede guardar en este navegador, así que durará hasta que cierres la página.',
  predictFirst: 'Primero haz tu predicción.',
  run: 'Ejecutar y comprobar',
  runAgain: 'Ejecutar otra vez',
  mounting: 'Empezando con el carrito vacío…',
  interrupted: 'La ejecución se interrumpió. Repítela y deja que termine.',
  disturbed: 'Algo más usó la app durante la ejecución, así que no refleja esta lección. Repítela.',
  denied:
    'Lo rechazaste, y es una respuesta válida: no se cobró nada y el agente lo supo. Rechazar es seguro con las dos herramientas. Solo se distinguen en lo que cubre una aprobación.',
  early:
    'Aprobaste antes de que se añadiera el segundo vuelo, así que el importe seguía siendo cierto y pagaste justo eso. Las herramientas solo se distinguen si el carrito cambia con la confirmación abierta.',
  seeApprove: 'Ver qué hace Aprobar',
  right: '✓ Acertaste.',
  wrong: '✕ No exactamente.',
  predicted: 'Tu predicción',
  happened: 'Lo que pasó',
  mountToEnd: 'al montar → al final',
  next: 'Siguiente lección',
  checkYourOwn: 'Ahora revisa tu propio hook',
  yourTurn: 'Te toca: responde a la confirmación. Si no, la lección lo hará en un momento.',
  inFrame: (hook) => `Estos contadores son los del marco oculto, con el ${hook}.`,
  yourApp: {
    title: 'Llévalo a tu app',
    lint: 'El plugin de lint encuentra closures obsoletos, registros repetidos y promesas sin capturar mientras escribes. Añádelo a `eslint.config.js`:',
    check: '`check` observa tu app mientras la usas y señala la línea que causa cada fallo:',
  },
  seeTimeline: 'Ver esta ejecución en la cronología',

  lessons: {
    stale: {
      topic: 'El closure obsoleto',
      setup:
        'Una herramienta es una función que la página ofrece a un agente. Este hook registra cada una una sola vez, al montarse el carrito. Su `execute` devuelve la variable `trip` del componente.',
      question: 'Añades dos vuelos y un pasajero. Después el agente llama a `get_cart_items`. ¿Qué recibe?',
      options: { current: 'Dos vuelos y dos pasajeros', empty: 'Ningún vuelo y un pasajero', error: 'Un error' },
      headline: 'El carrito vacío',
      reasons: [
        'Cada render crea un `execute` nuevo, que captura el `trip` de ese render. El efecto se ejecutó una sola vez, así que el navegador conserva el primero, y en el primer render el carrito estaba vacío.',
        'Nada te avisa. Los contadores están impecables y el agente se cree la respuesta.',
      ],
    },
    naive: {
      topic: 'El hook ingenuo',
      setup:
        'El remedio obvio para una respuesta obsoleta es volver a registrar tras cada render. Eso hacen ahora las cuatro herramientas del carrito. Contando `quote_fare`, el montaje emite cinco eventos `toolchange`, que avisan a los agentes de que la lista de herramientas cambió.',
      question: 'Cambias el carrito cinco veces. ¿Cuántos eventos `toolchange` hay en total?',
      options: {
        5: '5: ninguna herramienta cambió de verdad',
        10: '10: uno más por clic',
        25: '25: uno más por herramienta y clic',
        45: '45: dos más por herramienta y clic',
      },
      headline: 'Cuarenta y cinco eventos por cinco clics',
      reasons: [
        'Cada commit aborta cuatro registros y crea otros cuatro. El navegador anuncia cada retirada y cada registro, y nunca los agrupa. Las respuestas están al día, pero ninguno de esos eventos traía novedades.',
        `Es trabajo perdido en la página. Lo que le cuesta a un agente depende del puente que los une. Con un puente que reenviaba todos los eventos, un cliente MCP real pidió la lista ${NAIVE_CLIENT_COST.listRequests} veces y leyó ${NAIVE_CLIENT_COST.kilobytes} kB por estos cinco clics.`,
        'Pero el contenido de la lista no cambió. Un puente que compara las listas, como nuestro relay, no reenvía nada, así que los agentes que hay detrás no pagan nada y al modelo se le envían las mismas herramientas. La lección 12 muestra un error que sí llega al modelo.',
        'Además hay una condición de carrera: un agente puede llamar a una herramienta que se volvió a registrar después de listarla. Según su especificación, Chrome 160 rechaza esa llamada, como muestra la lección 8.',
      ],
    },
    contract: {
      topic: 'El hook de contrato',
      setup:
        'Este hook registra una vez y aun así responde al día, de dos maneras posibles. `get_rendered_cart` llega al último closure mediante una ref. `get_cart_items` lee el store con `getState()`.',
      question:
        'El carrito tiene un vuelo. Añades otro, pero el render de React queda retenido y la pantalla sigue mostrando uno. ¿Cuántos vuelos ve cada herramienta?',
      options: {
        'ref1-store1': 'Las dos ven uno',
        'ref1-store2': 'Uno con la ref y dos con `getState()`',
        'ref2-store1': 'Dos con la ref y uno con `getState()`',
        'ref2-store2': 'Las dos ven dos',
      },
      headline: 'Respuestas al día con un solo registro',
      reasons: [
        'Al navegador solo se le comunica el contrato: nombre, título, descripción, esquema y anotaciones. El `execute` que guarda no cambia nunca y delega en una ref.',
        'Un efecto de layout actualiza la ref, así que la ref sigue al último commit, que es lo que muestra la pantalla. `getState()` es el presente, así que su respuesta no estaba obsoleta: iba por delante de la pantalla. Lo normal es que esa brecha se cierre antes de que llegue una llamada; tuvimos que retener el render para que se viera.',
        'Si el estado vive en un store, léelo de ahí, sobre todo antes de cambiarlo. Para las props y el estado local, confía en la ref. (El registro de más que ves arriba es `get_rendered_cart`, que solo existe para esta lección).',
      ],
    },
    lifetime: {
      topic: 'La vida de una herramienta',
      setup:
        '`select_seat` pertenece al mapa de asientos y captura su lista local de asientos ocupados. El agente pide el 12A, que está ocupado. Actualizas la disponibilidad y queda libre.',
      question: 'El agente vuelve a pedirlo y el mapa se cierra justo cuando empieza la llamada. ¿Qué recibe?',
      options: {
        occupied: 'Que el 12A está ocupado, como antes',
        cancelled: 'Un error, porque la herramienta ya no existe',
        finishes: 'El asiento 12A',
      },
      headline: 'Cerrar el mapa no corta la llamada',
      reasons: [
        'La actualización cambió el estado local, no el contrato. La ref tomó el closure nuevo y la herramienta se registró una sola vez.',
        'Al desmontar se aborta la señal del registro. Eso retira la herramienta para quien llame después, como comprobó la tercera llamada, pero una llamada en curso sobrevive a su herramienta. Solo su propia señal, la que recibe `execute`, le pide que se detenga.',
      ],
    },
    strict: {
      topic: 'StrictMode y la promesa',
      setup:
        '`registerTool()` devuelve una promesa, y aquí nadie la captura. Primero, sin StrictMode, el mapa de asientos se abre y se cierra al instante. Después la app se monta con StrictMode y nadie hace clic.',
      question: '¿En cuál de las dos ejecuciones hay rechazos sin capturar?',
      options: {
        neither: 'En ninguna: el navegador aceptó todos los registros',
        strict: 'Solo en la de StrictMode',
        both: 'En las dos',
      },
      headline: 'Cinco rechazos antes del primer clic',
      reasons: [
        'Abortar la señal rechaza la promesa del registro si sigue pendiente. En desarrollo, StrictMode ejecuta cada efecto, lo limpia y lo vuelve a ejecutar, así que las cinco herramientas se abortan antes de tiempo.',
        'El desmontaje rápido hizo lo mismo sin StrictMode, y eso puede pasar en producción. Desactivar StrictMode solo esconde el error.',
        'Así que captura la promesa e ignórala solo si `signal.aborted`. Las negativas de verdad hay que notificarlas: un nombre duplicado, un iframe al que la Permissions Policy `tools` no da permiso o un documento que ya no está activo.',
      ],
    },
    worker: {
      topic: 'Una herramienta con un worker detrás',
      setup:
        '`quote_fare` consulta a un Web Worker, al que hacemos tardar 3 s. El agente cancela su primera llamada y espera la segunda. Luego el worker vuelve a ser rápido, añades un vuelo y el agente llama por tercera vez.',
      question: '¿Qué recibe el agente en la segunda llamada?',
      options: {
        fare: 'La tarifa, a los 3 s',
        timeout: 'Un `TimeoutError` que puede leer',
        generic: 'Un error genérico que no dice la causa',
      },
      headline: 'El worker que responde tarde',
      reasons: [
        'Los mensajes no tienen tiempo límite, así que el cliente añade uno y transmite al worker la cancelación de la llamada. La herramienta devuelve el fallo como un resultado con `isError`, porque el navegador le oculta al agente el mensaje de un error lanzado.',
        'El worker acaba respondiendo a la segunda solicitud, con la tarifa del carrito de entonces. Cada solicitud lleva un id, así que esa respuesta se descarta y no puede confundirse con la de otra posterior. La cotización lo indica cuando llega.',
        'Un worker no puede registrar la herramienta por su cuenta: `modelContext` pertenece a `document`, y un worker no tiene.',
      ],
    },
    shipping: {
      topic: 'Las rutas, el toolkit y el servidor',
      setup:
        'Un cambio de ruta desmonta una página y monta la siguiente. Aquí las dos tienen las mismas cuatro herramientas del carrito. Cambiamos de ruta una vez con el hook de contrato y otra con el toolkit.',
      question: '¿Cuántos eventos `toolchange` añade el cambio de ruta?',
      options: {
        'contract0-toolkit0': 'Ninguno en ambos casos',
        'contract8-toolkit0': '8 con el hook de contrato y ninguno con el toolkit',
        'contract8-toolkit8': '8 en ambos casos',
      },
      headline: 'A producción',
      reasons: [
        'El hook de contrato solo ve un componente, así que un dueño nuevo supone cuatro retiradas y cuatro registros. El toolkit lleva un único catálogo para toda la app. Una vez por microtarea compara los contratos que se piden con los registrados y solo le comunica al navegador la diferencia. Por eso StrictMode tampoco le cuesta nada.',
        "En el servidor no hay `document`, y `'use client'` no libra a un componente de pasar por él: también se renderiza allí, y solo se omiten sus efectos. Así que lee `document.modelContext` dentro de un efecto, nunca en el render ni al principio de un módulo. Las herramientas aparecen tras la hidratación.",
      ],
    },
    refused: {
      topic: 'Registrar de más en Chrome 160',
      setup:
        'Un agente lista las herramientas, piensa y llama a la entrada que recibió. Mientras tanto, añades un vuelo. Lo ejecutamos con el hook ingenuo y luego con el hook de contrato. Ambas ejecuciones usan el shim como Chrome 160, en un marco oculto, así que el carrito de esta página no se moverá.',
      question: '¿Con qué hook se rechaza la llamada del agente?',
      options: {
        neither: 'Con ninguno: la herramienta tiene el mismo nombre y esquema',
        naive: 'Solo con el hook ingenuo',
        both: 'Con ambos: el carrito cambió',
      },
      headline: 'Un clic, y la llamada del agente se rechaza',
      reasons: [
        'En Chrome 160, una entrada de la lista representa un registro, no un nombre. El clic hizo que el hook ingenuo retirara ese registro y creara otro, así que la entrada ya no apunta a nada. Chromium 156 habría pasado la llamada a la herramienta nueva.',
        'Un modelo piensa durante segundos entre listar y llamar, y la persona sigue haciendo clic. Registrar de más cuesta entonces llamadas fallidas, no solo eventos. El registro del hook de contrato sobrevive al clic y aun así responde con el carrito nuevo.',
        'Aquí el shim sigue la especificación. No se ha comparado con un Chrome 160 real.',
      ],
    },
    concurrent: {
      topic: 'Dos llamadas a la vez',
      setup:
        'Los agentes suelen enviar varias llamadas sin esperar las respuestas. Esta herramienta reserva una maleta con la aerolínea y luego la cuenta en el estado local, tras el hook de contrato. Otras tres hacen lo mismo con una función actualizadora, con un store y con el toolkit.',
      question: 'El agente llama a cada herramienta dos veces a la vez. ¿Cuántas maletas cuenta cada una?',
      options: {
        'local2-others2': 'Las cuatro cuentan dos',
        'local1-others2': 'El estado local cuenta una; las demás, dos',
        'local1-others1': 'Las cuatro cuentan una',
      },
      headline: 'Dos maletas reservadas, una contada',
      reasons: [
        'Ambas llamadas empezaron antes de que ninguna escribiera, así que ambas recibieron el `bags` del mismo render, que era 0, y ambas escribieron 1. Las dos informaron de un éxito. Sin el `await` también puede pasar, si la segunda llamada llega antes de que React confirme la primera.',
        'Una función actualizadora y el `getState()` de un store leen el valor en el momento de escribir, así que no se pierde nada.',
        'Con el toolkit, las llamadas que pueden escribir se turnan. La segunda solo empieza cuando lo que escribió la primera está en pantalla, así que el mismo handler funciona bien, sin ninguna opción que recordar.',
      ],
    },
    forms: {
      topic: 'Formularios como herramientas',
      setup:
        'Un `<form>` con `toolname` es una herramienta: el navegador crea un esquema a partir de sus campos, y la llamada de un agente los rellena y lo envía. Este es el formulario de un pasajero tal como se suele escribir, con campos controlados. Una segunda copia usa `useFormTool`.',
      question:
        'El agente da un número de pasaporte y marca «Silla de ruedas». ¿Qué guarda la app del formulario simple?',
      options: {
        both: 'El pasaporte y la silla de ruedas',
        text: 'El pasaporte, pero no la silla',
        neither: 'Ninguno de los dos',
      },
      headline: 'El agente marcó la casilla y la app no se enteró',
      reasons: [
        'React se entera de una casilla por su evento `click`. El navegador la marca para el agente sin ningún clic, así que `onChange` no se ejecuta y el estado sigue en `false`. Los campos de texto sí funcionan, lo que oculta el fallo, y al agente se le dice que todo fue bien.',
        '`useFormTool` rellena cada campo de forma que React se entere, y deja que React confirme antes de ejecutar `onSubmit`. Además mantiene el esquema al día y da al agente lo que `onSubmit` devuelve o lanza.',
      ],
    },
    consent: {
      topic: '¿Qué aprobaste?',
      setup:
        'Un agente no debería gastar tu dinero sin preguntar, así que esta herramienta muestra el subtotal del carrito y paga si lo apruebas. Es una confirmación tal como se suele escribir. Una segunda ejecución hace lo mismo con el toolkit.',
      question:
        'La confirmación pide $742. Mientras está abierta, se añade un vuelo de $689. Apruebas. ¿Cuánto cobra la primera herramienta?',
      options: { shown: '$742, lo que decía la confirmación', larger: '$1431', nothing: 'Nada: vuelve a preguntar' },
      headline: 'Aprobaste $742 y pagaste $1431',
      reasons: [
        'La herramienta lee el subtotal dos veces: para preguntar y para cobrar. Una persona tarda segundos en responder, y mientras tanto un clic, otra pestaña o la siguiente llamada del agente pueden cambiar el carrito. Aprobaste un carrito que ya no existía.',
        'Cobrar el importe anterior no lo arregla, porque compraría dos vuelos por el precio de uno. Una aprobación vale para lo que se mostró, así que comprueba que sigue siendo cierto justo antes de actuar.',
        'Con `mutation: true`, el toolkit pregunta antes de ejecutar el handler y vuelve a crear el resumen cuando apruebas. Como había cambiado, no ejecutó nada y preguntó por $1431. Pon en el resumen todo lo que importa: es lo que se compara.',
      ],
    },
    described: {
      topic: 'La descripción que no deja de cambiar',
      setup:
        'Un modelo no recuerda nada, así que en cada turno su agente le envía una solicitud: todas las herramientas y, después, la conversación hasta ese momento. El proveedor puede guardar en caché la parte inicial que coincide con la vez anterior. Para ahorrarle una llamada al agente, ponemos el subtotal en la descripción de `get_cart_items`, con el hook de contrato. Una segunda ejecución lo deja fuera.',
      question:
        'Añades dos vuelos durante la conversación. Un agente lista las herramientas una sola vez, al principio. Otro vuelve a listarlas cada vez que cambian. ¿Qué les cuesta la descripción?',
      options: {
        neither: 'Nada: el hook de contrato mantiene a los dos al día',
        once: 'El primero lee un subtotal viejo y al segundo no le pasa nada',
        both: 'El primero lee un subtotal viejo y el segundo pierde su caché',
      },
      headline: 'El estado va en la respuesta',
      reasons: [
        'El agente que listó una vez sigue enviando la primera descripción. Su modelo lee que el subtotal es $0 mientras la pantalla muestra $1431, y puede fiarse de eso en vez de llamar a la herramienta.',
        'El agente que vuelve a listar tiene el subtotal correcto. Pero las herramientas van al principio de la solicitud, y una caché solo puede reutilizarla hasta la primera diferencia. Así que cada subtotal nuevo le cuesta toda la conversación, y más con cada turno.',
        'Ningún hook lo arregla. El contrato cambió de verdad, así que el hook de contrato hizo bien en registrar de nuevo. Un hook que no lo hiciera dejaría a los dos agentes con $0.',
        'El remedio es la segunda ejecución. La descripción dice qué hace la herramienta y la respuesta lleva el subtotal. Una respuesta se añade al final de la conversación, así que está al día y todo lo anterior sigue en caché.',
      ],
    },
  },
};
