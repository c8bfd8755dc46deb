'use server';

/** It returns a refusal instead of throwing, because in production Next.js hides a thrown error's message. */
export async function savePassenger(formData: FormData) {
  const passport = String(formData.get('passport')).trim().toUpperCase();
  if (!/^[A-Z\d]{6,9}$/.test(passport)) return { error: 'A passport number has 6 to 9 letters or digits.' };
  return { passport, wheelchair: formData.has('wheelchair') };
}
