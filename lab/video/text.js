const en = {
  title: 'A walk through the lab',
  intro: 'Recorded from the real lab. It has no sound.',
  tryThis: 'Try this',
  transcript: 'Transcript',
};

/** @type {typeof en} */
const es = {
  title: 'Un recorrido por el laboratorio',
  intro: 'Grabado en el laboratorio real, en inglés y con subtítulos en español. No tiene sonido.',
  tryThis: 'Pruébalo',
  transcript: 'Transcripción',
};

export const text = { en, es };
