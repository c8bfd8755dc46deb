export default function HeldPage() {
  return <h1>Your booking is on hold</h1>;
}
