const en = {
  bags: 'Checked bags',
  /** The name of each value that has a `data-shown`. */
  shown: { local: 'Local state', updater: 'Updater function', store: 'Store', toolkit: 'Toolkit' },
};

/** @type {typeof en} */
const es = {
  bags: 'Maletas facturadas',
  shown: { local: 'Estado local', updater: 'Función actualizadora', store: 'Store', toolkit: 'Toolkit' },
};

export const text = { en, es };
