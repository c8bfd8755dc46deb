import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { main } from '../../relay/command.ts';
import { connectClient } from '../../scripts/relay-rig.ts';
import { commandPath } from '../support/command.ts';
import { test as base, errorCode, expect, openFakeTab, pair, tool } from '../support/relay.ts';

const test = base.extend({
  /** Runs the command with a home folder of its own. */
  async launch({ relay }, use) {
    const children = [];
    await use((args, env = {}) => {
      const child = spawn(process.execPath, [commandPath(), 'relay', ...args], {
        env: { HOME: relay.dataDir, ...env },
      });
      children.push(child);
      const command = { child, output: '', exit: once(child, 'close').then(([code]) => code) };
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (data) => Object.assign(command, { output: command.output + data }));
      return command;
    });
    for (const child of children) child.kill();
  },
});

test('--help names every flag', async ({ launch }) => {
  const command = launch(['--help']);
  expect(await command.exit).toBe(0);
  for (const flag of ['port', 'allow-origin', 'call-timeout', 'data-dir', 'stdio'])
    expect(command.output).toContain(`--${flag}`);
});

test('it prints its address, obeys its flags as typed, logs no token and stops cleanly', async ({ launch }) => {
  const command = launch(['--port', '0', '--allow-origin', ' HTTPS://Shop.Example/cart/ ', '--call-timeout', '0.05']);
  await expect.poll(() => command.output).toContain('Ctrl+C');
  const [url] = command.output.match(/http:\/\/127\.0\.0\.1:\d+/);
  expect((await fetch(url, { headers: { origin: 'https://shop.example' } })).status).toBe(200);

  const pairing = await pair({ url });
  await openFakeTab(pairing, [tool('slow')]);
  const client = await connectClient(url, pairing.connection_token, { onToolsChanged() {} });
  expect(errorCode(await client.call('slow'))).toBe('timeout');
  command.child.kill('SIGINT');
  expect(await command.exit).toBe(0);
  expect(command.output).not.toContain(pairing.connection_token);
  await client.close();
});

test('a mistake is named', async ({ launch, relay }) => {
  const port = ['--port', String(relay.port)];
  for (const [args, message] of [
    [['--port', 'x'], '--port takes a whole number'],
    [[...port, '--allow-origin', '*'], '--allow-origin takes one origin'],
    [[...port, '--call-timeout', '0'], '--call-timeout takes a number'],
    [[...port, '--stdio', '--call-timeout', '5'], '--call-timeout belongs to the relay itself'],
    [[...port, '--data-dir', relay.dataDir], `Port ${relay.port} is in use`],
  ]) {
    await expect(main(args)).rejects.toThrow(message);
  }
  for (const [env, message] of [
    [{}, 'WEBMCP_LAB_TOKEN'],
    [{ WEBMCP_LAB_TOKEN: 'old' }, 'The token is missing, wrong or expired'],
  ]) {
    const command = launch([...port, '--stdio'], env);
    expect([await command.exit, command.output]).toEqual([2, expect.stringContaining(message)]);
  }
});

test('the stdio bridge takes a token as pasted, and exits with its client', async ({ launch, relay, pairing }) => {
  const tab = await openFakeTab(pairing, []);
  const env = { WEBMCP_LAB_TOKEN: ` Bearer ${pairing.connection_token}\r\n` };
  const command = launch(['--stdio', '--port', String(relay.port)], env);
  expect((await tab.next('harness_status')).attached).toBe(true);
  command.child.stdin.end();
  expect([await command.exit, command.output]).toEqual([0, '']);
});
