const en = {
  copyLink: 'Copy link',
  save: 'Save run',
  open: 'Open run',
  link: 'Link to this run',
  copied: 'Copied. The link replays this run.',
  copiedLog: 'Copied. The link shows this log.',
  copyByHand: 'The clipboard is blocked. Copy the link from here:',
  tooLongForLink: 'This run is too long for a link. Save it as a file instead.',
  saved: 'Saved.',
  savedAsLog: 'This run is too long to replay, or its steps overlapped, so its log was saved instead.',
  savedOwnHook: 'Saved as a log to look at. A file holds no code, so it can’t replay Your hook.',
  leftOut: (/** @type {number} */ number, /** @type {number} */ total) =>
    `This shares only run ${number} of this lesson’s ${total}. The other is left out: pick it to share it too.`,
  opened: (/** @type {string} */ name) => `Opened ${name}.`,
  damaged: (/** @type {string} */ detail) => `This is not a saved run, or it is damaged or cut short (${detail}).`,
  tooLarge: (/** @type {string} */ detail) => `This run is too large to open (${detail}).`,
  newer: (/** @type {string} */ detail) =>
    `This run comes from a newer version of the lab (format ${detail}). Update the lab to open it.`,
  stuck: (/** @type {string} */ action) => `The replay stopped: “${action}” can’t be done at that point.`,
};

/** @type {typeof en} */
const es = {
  copyLink: 'Copiar enlace',
  save: 'Guardar ejecución',
  open: 'Abrir ejecución',
  link: 'Enlace a esta ejecución',
  copied: 'Copiado. El enlace reproduce esta ejecución.',
  copiedLog: 'Copiado. El enlace muestra este historial.',
  copyByHand: 'El portapapeles está bloqueado. Copia el enlace desde aquí:',
  tooLongForLink: 'Esta ejecución es demasiado larga para un enlace. Guárdala en un archivo.',
  saved: 'Guardada.',
  savedAsLog:
    'Esta ejecución es demasiado larga para reproducirla, o sus pasos se solaparon, así que se guardó su historial.',
  savedOwnHook: 'Se guardó como historial. Un archivo no lleva código, así que no puede reproducir tu hook.',
  leftOut: (number, total) =>
    `Solo se comparte la ejecución ${number} de las ${total} de esta lección. La otra queda fuera: elígela para compartirla también.`,
  opened: (name) => `Se abrió ${name}.`,
  damaged: (detail) => `Esto no es una ejecución guardada, o está dañada o incompleta (${detail}).`,
  tooLarge: (detail) => `Esta ejecución es demasiado grande para abrirla (${detail}).`,
  newer: (detail) =>
    `Esta ejecución viene de una versión más nueva del laboratorio (formato ${detail}). Actualízalo para abrirla.`,
  stuck: (action) => `La reproducción se detuvo: no se puede hacer «${action}» en ese punto.`,
};

export const text = { en, es };
