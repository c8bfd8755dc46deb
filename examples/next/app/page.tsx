import { Flights } from './flights';

export default function FlightsPage() {
  return (
    <>
      <h1>Flights</h1>
      <Flights flightIds={['IB-6584', 'UX-1094', 'VY-8460']} />
    </>
  );
}
