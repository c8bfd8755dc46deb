const en = { label: 'The hook’s code', placeholder: 'Paste your hook here.' };

/** @type {typeof en} */
const es = { label: 'Código del hook', placeholder: 'Pega aquí tu hook.' };

export const text = { en, es };
