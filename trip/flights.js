/**
 * @typedef {object} Flight
 * @property {string} id
 * @property {string} airline
 * @property {string} departs Local time in Bogotá.
 * @property {string} arrives Local time in Madrid, the next day.
 * @property {number} stops
 * @property {number} price US dollars a passenger.
 */

export const ROUTE = { from: 'BOG', to: 'MAD' };

/**
 * Made-up schedules and fares.
 * @type {readonly Flight[]}
 */
export const FLIGHTS = [
  { id: 'IB-6584', airline: 'Iberia', departs: '18:10', arrives: '09:55', stops: 0, price: 742 },
  { id: 'AV-010', airline: 'Avianca', departs: '21:35', arrives: '13:20', stops: 0, price: 689 },
  { id: 'UX-194', airline: 'Air Europa', departs: '20:15', arrives: '12:05', stops: 0, price: 655 },
  { id: 'AF-435', airline: 'Air France', departs: '17:40', arrives: '14:30', stops: 1, price: 618 },
  { id: 'LH-543', airline: 'Lufthansa', departs: '23:05', arrives: '20:45', stops: 1, price: 704 },
  { id: 'KL-741', airline: 'KLM', departs: '16:25', arrives: '15:50', stops: 2, price: 577 },
];

/** @param {number} dollars */
export const formatPrice = (dollars) => `$${dollars}`;
