// Run by `runSealed`. Two real agent programs shop in the lab, from the setup that the page shows, and the recipe in the
// given file plays a chat. This prints what their models were sent.
import { serveLab } from '../../cli/lab-server.ts';
import { PROGRAMS, readSetup, startAgent } from '../../scripts/agents/programs.ts';
import { openLab, playStep, restartLab } from '../../scripts/lab-page.ts';
import { launchChromium } from '../../scripts/launch.ts';
import { pairLab, startPrivateRelay } from '../../scripts/relay-rig.ts';
import { chat } from './chat-errand.ts';
import { hurryPrompts } from './prompt-clock.ts';

async function shop(page, program) {
  await restartLab(page, {});
  await using agent = await startAgent(program, await readSetup(page, program));
  const call = async (tool, input) => (await agent.call(tool, input)).lastResult;
  async function callAndAnswer(answer, tool, input) {
    return (await Promise.all([call(tool, input), page.locator(`[data-answer=${answer}]`).click()]))[0];
  }
  const isSeatOffered = () => agent.requests.at(-1).tools.some(({ name }) => name.endsWith('select_seat'));

  const seen = {
    approved: await callAndAnswer('approve', 'add_flight_to_cart', { flightId: 'IB-6584' }),
    denied: await callAndAnswer('deny', 'add_flight_to_cart', { flightId: 'AV-010' }),
    read: await call('get_cart_items'),
    wasOfferedEarly: isSeatOffered(),
  };
  await playStep(page, { action: 'open-seats' });
  // The page sends its new list before it answers this call.
  await call('get_cart_items');
  seen.listed = await call('webmcp_list_tools');
  seen.isOfferedLate = isSeatOffered();
  seen.late = seen.isOfferedLate
    ? await callAndAnswer('approve', 'select_seat', { seat: '12B' })
    : await callAndAnswer('approve', 'webmcp_call_tool', { name: 'select_seat', arguments: { seat: '12B' } });
  seen.trip = await call('get_trip_state');
  return seen;
}

const [browser, lab, relay] = await Promise.all([launchChromium(), serveLab(), startPrivateRelay()]);
try {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await openLab(page, { lang: 'en', view: 'connect' }, lab.url);
  await page.evaluate(hurryPrompts);
  await pairLab(page, relay.url);
  const seen = {};
  for (const name of ['ai', 'openai-agents']) seen[name] = await shop(page, PROGRAMS[name]);
  console.log(JSON.stringify({ ...seen, chat: await chat(page, process.argv[2]) }));
} finally {
  await Promise.all([browser.close(), relay.close()]);
  lab.close();
}
