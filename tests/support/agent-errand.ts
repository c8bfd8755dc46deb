// Run by `runSealed`. A real agent program shops in the lab, from the setup that the page shows, and this prints what
// its model was sent.
import { serveLab } from '../../cli/lab-server.ts';
import { PROGRAMS, readSetup, startAgent } from '../../scripts/agents/programs.ts';
import { openLab, playStep } from '../../scripts/lab-page.ts';
import { launchChromium } from '../../scripts/launch.ts';
import { pairLab, startPrivateRelay } from '../../scripts/relay-rig.ts';

const program = PROGRAMS[process.argv[2]];
const [browser, lab, relay] = await Promise.all([launchChromium(), serveLab(), startPrivateRelay()]);
let agent;
try {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await openLab(page, { lang: 'en', view: 'connect' }, lab.url);
  await pairLab(page, relay.url);
  agent = await startAgent(program, await readSetup(page, program));

  const call = async (tool, input) => (await agent.call(tool, input)).lastResult;
  async function callAndPress(button, tool, input) {
    const pressed = page.getByRole('alertdialog').getByRole('button', { name: button }).click();
    return (await Promise.all([call(tool, input), pressed]))[0];
  }
  const isSeatOffered = () => agent.requests.at(-1).tools.some(({ name }) => name.endsWith('select_seat'));

  const seen = {
    approved: await callAndPress('Approve', 'add_flight_to_cart', { flightId: 'IB-6584' }),
    denied: await callAndPress('Deny', 'add_flight_to_cart', { flightId: 'AV-010' }),
    read: await call('get_cart_items'),
    wasOfferedEarly: isSeatOffered(),
  };
  await playStep(page, { action: 'open-seats' });
  // The page sends its new list before it answers this call.
  await call('get_cart_items');
  seen.listed = await call('webmcp_list_tools');
  seen.isOfferedLate = isSeatOffered();
  seen.late = seen.isOfferedLate
    ? await callAndPress('Approve', 'select_seat', { seat: '12B' })
    : await callAndPress('Approve', 'webmcp_call_tool', { name: 'select_seat', arguments: { seat: '12B' } });
  seen.trip = await call('get_trip_state');
  console.log(JSON.stringify(seen));
} finally {
  await agent?.stop();
  await Promise.all([browser.close(), relay.close()]);
  lab.close();
}
