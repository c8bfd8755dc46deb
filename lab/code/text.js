const en = {
  edit: 'Edit this hook',
  differs: 'Marked lines differ from the Contract hook.',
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
  differs: 'Las líneas marcadas difieren del hook de contrato.',
  lightsUp: 'Una línea se ilumina cuando registra, aborta o da una respuesta obsoleta.',
  lights: {
    register: (count) => `registró ×${count}`,
    abort: (count) => `abortó ×${count}`,
    stale: () => 'respuesta obsoleta',
    unhandled: (count) => `sin capturar ×${count}`,
  },
};

export const text = { en, es };
