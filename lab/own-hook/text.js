const en = {
  run: 'Run my hook',
  close: 'Close the editor',
  rights: 'It runs with the page’s rights, so run only code that you trust.',
  trying: 'Trying it in the sandbox…',
  running: 'It is driving the cart.',
  changed: 'Edited since it last ran.',
  check: 'Open in the checker',
  kept: 'You already have a draft, and this is it.',
  replaceWith: (/** @type {string} */ hook) => `Replace it with “${hook}”`,
  problems: {
    refused: 'The draft was not run.',
    warning: 'It runs, but the sandbox saw a problem.',
    crashed: 'The hook was stopped, and the cart goes on without it.',
    threw: 'The hook is still running.',
  },
};

/** @type {typeof en} */
const es = {
  run: 'Ejecutar mi hook',
  close: 'Cerrar el editor',
  rights: 'Se ejecuta con los permisos de la página, así que ejecuta solo código de confianza.',
  trying: 'Probándolo en el entorno aislado…',
  running: 'Está manejando el carrito.',
  changed: 'Editado desde que se ejecutó.',
  check: 'Abrir en el revisor',
  kept: 'Ya tienes un borrador, y es este.',
  replaceWith: (hook) => `Sustituirlo por «${hook}»`,
  problems: {
    refused: 'El borrador no se ejecutó.',
    warning: 'Se ejecuta, pero el entorno aislado vio un problema.',
    crashed: 'El hook se detuvo y el carrito sigue sin él.',
    threw: 'El hook sigue en marcha.',
  },
};

export const text = { en, es };
