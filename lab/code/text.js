const en = {
  edit: 'Edit this hook',
  differs: 'The marked lines set it apart from the Contract hook.',
  catchOff: 'The switch keeps the promise from the lines struck out.',
  lightsUp: 'A line lights up when it registers, aborts or answers stale.',
  lights: {
    register: (/** @type {number} */ count) => `registered ×${count}`,
    abort: (/** @type {number} */ count) => `aborted ×${count}`,
    stale: () => 'stale answer',
    unhandled: (/** @type {number} */ count) => `unhandled ×${count}`,
  },
};

/** @type {typeof en} */
const es = {
  edit: 'Editar este hook',
  differs: 'Las líneas marcadas lo distinguen del hook de contrato.',
  catchOff: 'El interruptor impide que la promesa llegue a las líneas tachadas.',
  lightsUp: 'Una línea se ilumina cuando registra, aborta o da una respuesta obsoleta.',
  lights: {
    register: (count) => `registró ×${count}`,
    abort: (count) => `abortó ×${count}`,
    stale: () => 'respuesta obsoleta',
    unhandled: (count) => `sin capturar ×${count}`,
  },
};

export const text = { en, es };
