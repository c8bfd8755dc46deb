const en = {
  title: 'What happened, in order',
  recording: (/** @type {string} */ title) => `Saved log: ${title}`,
  lessonRun: (/** @type {number} */ lesson) => `The run of lesson ${lesson}`,
  backToLive: 'Back to the live run',
  cartThen: 'cart at that moment',
};

/** @type {typeof en} */
const es = {
  title: 'Lo que pasó, en orden',
  recording: (title) => `Historial guardado: ${title}`,
  lessonRun: (lesson) => `La ejecución de la lección ${lesson}`,
  backToLive: 'Volver a la ejecución en vivo',
  cartThen: 'carrito en ese momento',
};

export const text = { en, es };
