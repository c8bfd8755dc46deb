const en = {
  bags: 'Checked bags',
  details: 'Passenger’s details',
  forms: { plain: 'A plain form', hook: 'With useFormTool' },
  passport: 'Passport',
  wheelchair: 'Wheelchair',
  save: 'Save',
  saved: 'The app saved',
  checkout: { plain: 'Checkout, with a prompt of its own', toolkit: 'Checkout, with the toolkit' },
  ask: (/** @type {string} */ sum) => `The agent wants to pay ${sum}.`,
  askAgain: (/** @type {string} */ sum) => `The sum has changed. The agent wants to pay ${sum}.`,
  cartNow: 'The cart’s subtotal now',
  approve: 'Approve',
  deny: 'Deny',
  /** The name of each value that has a `data-shown`. */
  shown: {
    local: 'Local state',
    updater: 'Updater function',
    store: 'Store',
    toolkit: 'Toolkit',
    plain: 'The plain form saved',
    hook: 'useFormTool saved',
    booked: 'Bags booked',
    counted: 'Bags counted',
    approved: 'You approved',
    charged: 'You were charged',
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
  checkout: { plain: 'Pago, con una confirmación propia', toolkit: 'Pago, con el toolkit' },
  ask: (sum) => `El agente quiere pagar ${sum}.`,
  askAgain: (sum) => `El importe cambió. El agente quiere pagar ${sum}.`,
  cartNow: 'Subtotal del carrito ahora',
  approve: 'Aprobar',
  deny: 'Rechazar',
  shown: {
    local: 'Estado local',
    updater: 'Función actualizadora',
    store: 'Store',
    toolkit: 'Toolkit',
    plain: 'El formulario simple guardó',
    hook: 'useFormTool guardó',
    booked: 'Maletas reservadas',
    counted: 'Maletas contadas',
    approved: 'Aprobaste',
    charged: 'Te cobraron',
  },
};

export const text = { en, es };
