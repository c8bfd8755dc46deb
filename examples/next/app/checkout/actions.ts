'use server';
import { redirect } from 'next/navigation';

/** A real app would save the booking here. */
export async function holdBooking() {
  redirect('/held');
}
