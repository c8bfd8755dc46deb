const en = {
  title: 'What happened, in order',
  recording: (/** @type {string} */ title) => `Saved log: ${title}`,
  lessonRun: (/** @type {number} */ lesson) => `The run of lesson ${lesson}`,
  onTop: (/** @type {string} */ title) =>
    `${title}. These counters and this verdict are that run’s, not the live cart’s.`,
  notHere: (/** @type {number} */ lesson) =>
    `This address names a run of lesson ${lesson}, which stays in the browser that played it. To share a run, use Copy link. Below is the live run.`,
  takeLesson: (/** @type {number} */ lesson) => `Take lesson ${lesson}`,
  backToLive: 'Back to the live run',
  cartThen: 'cart at that moment',
};

/** @type {typeof en} */
const es = {
  title: 'Lo que pasó, en orden',
  recording: (title) => `Historial guardado: ${title}`,
  lessonRun: (lesson) => `La ejecución de la lección ${lesson}`,
  onTop: (title) => `${title}. Los contadores y el veredicto son de esa ejecución, no del carrito en vivo.`,
  notHere: (lesson) =>
    `Esta dirección nombra una ejecución de la lección ${lesson}, que se queda en el navegador donde se hizo. Para compartirla, usa Copiar enlace. Debajo está la ejecución en vivo.`,
  takeLesson: (lesson) => `Hacer la lección ${lesson}`,
  backToLive: 'Volver a la ejecución en vivo',
  cartThen: 'carrito en ese momento',
};

export const text = { en, es };
