const en = {
  title: 'One scenario, four hooks',
  intro: 'Each column is a real run of the app, with its own store, shim and counters.',
  play: 'Play',
  pause: 'Pause',
  step: 'Step',
  restart: 'Start over',
  mount: 'Mount',
  over: 'The scenario is over. Each hook’s verdict follows its name.',
  chart: 'toolchange events so far, by step',
  verdicts: { open: '…', noisy: '▲ Noisy', wrong: '✕ Wrong', fine: '✓ Quiet and right' },
  matches: '✓ The answer matched the screen.',
  differs: '✕ The answer did not match the screen.',
};

/** @type {typeof en} */
const es = {
  title: 'Un escenario, cuatro hooks',
  intro: 'Cada columna es una ejecución real de la app, con su propio store, su shim y sus contadores.',
  play: 'Reproducir',
  pause: 'Pausar',
  step: 'Un paso',
  restart: 'Volver a empezar',
  mount: 'Montaje',
  over: 'El escenario terminó. El veredicto de cada hook sigue a su nombre.',
  chart: 'Eventos toolchange acumulados, por paso',
  verdicts: { open: '…', noisy: '▲ Ruidoso', wrong: '✕ Erróneo', fine: '✓ Sin fallos' },
  matches: '✓ La respuesta coincidió con la pantalla.',
  differs: '✕ La respuesta no coincidió con la pantalla.',
};

export const text = { en, es };
