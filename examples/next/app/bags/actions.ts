'use server';
import { redirect } from 'next/navigation';

export type BagsState = { bags?: number; error?: string };

export async function saveBags(_previous: BagsState, formData: FormData): Promise<BagsState> {
  const bags = Number(formData.get('bags'));
  if (bags > 3) return { error: 'This fare allows at most 3 bags.' };
  if (formData.has('checkout')) redirect('/checkout');
  return { bags };
}
