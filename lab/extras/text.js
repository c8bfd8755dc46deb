const en = {
  bags: 'Checked bags',
  details: 'Passenger’s details',
  forms: { plain: 'A plain form', hook: 'With useFormTool' },
  passport: 'Passport',
  wheelchair: 'Wheelchair',
  save: 'Save',
  saved: 'The app saved',
  /** The name of each value that has a `data-shown`. */
  shown: {
    local: 'Local state',
    updater: 'Updater function',
    store: 'Store',
    toolkit: 'Toolkit',
    plain: 'The plain form saved',
    hook: 'useFormTool saved',
  },
};

/** @type {typeof en} */
const es = {
  bags: 'Maletas facturadas',
  details: 'Datos del pasajero',
  forms: { plain: 'Un formulario simple', hook: 'Con useFormTool' },
  passport: 'Pasaporte',
  wheelchair: 'Silla de ruedas',
  save: 'Guardar',
  saved: 'La app guardó',
  shown: {
    local: 'Estado local',
    updater: 'Función actualizadora',
    store: 'Store',
    toolkit: 'Toolkit',
    plain: 'El formulario simple guardó',
    hook: 'useFormTool guardó',
  },
};

export const text = { en, es };
