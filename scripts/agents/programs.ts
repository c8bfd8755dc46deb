// How each agent program is started on one of the page's setups, with a stand-in for its model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { buildSync } from 'esbuild';
import { folderOf, type Installable } from './install.ts';
import { CHAT_COMPLETIONS, GEMINI, type ModelApi } from './model-apis.ts';
import { startStandIn } from './stand-in.ts';

export interface Program {
  label: string;
  /** The choice in the page whose setup it takes. */
  client: string;
  api: ModelApi;
  /** Returns the command line. It may write settings to `home`. */
  prepare(given: { setup: string; modelUrl: string; home: string }): { command: string[]; env?: NodeJS.ProcessEnv };
}

const library = (name: Installable, label: string, env?: NodeJS.ProcessEnv): Program => ({
  label,
  client: 'Other (HTTP)',
  api: CHAT_COMPLETIONS,
  prepare({ setup, modelUrl, home }) {
    const outfile = join(home, 'agent.mjs');
    buildSync({ entryPoints: [join(import.meta.dirname, 'library-agent.ts')], outfile });
    symlinkSync(join(folderOf(name), 'node_modules'), join(home, 'node_modules'), 'junction');
    return { command: [process.execPath, outfile, name, modelUrl, setup], env };
  },
});

const geminiCli: Program = {
  label: 'Gemini CLI',
  client: 'Gemini CLI',
  api: GEMINI,
  prepare({ setup, modelUrl, home }) {
    const settings = {
      ...JSON.parse(setup),
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      // The script makes the same call many times.
      model: { disableLoopDetection: true },
    };
    mkdirSync(join(home, '.gemini'));
    writeFileSync(join(home, '.gemini', 'settings.json'), JSON.stringify(settings));
    const script = join(folderOf('gemini-cli'), 'node_modules/@google/gemini-cli/bundle/gemini.js');
    return {
      command: [process.execPath, script, '-m', 'gemini-2.5-flash', '-p', 'Use the page.'],
      env: {
        GEMINI_API_KEY: 'dummy',
        GOOGLE_GEMINI_BASE_URL: modelUrl,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    };
  },
};

export const PROGRAMS = {
  ai: library('ai', '`ai`'),
  'openai-agents': library('openai-agents', '`@openai/agents`', { OPENAI_AGENTS_DISABLE_TRACING: '1' }),
  'gemini-cli': geminiCli,
};

/** The setup that a paired page shows for the program. */
export async function readSetup(page: Page, { client }: Program) {
  await page.getByRole('radio', { name: client }).check();
  return page.locator('.webmcp-code').innerText();
}

/** Starts a command with a home folder of its own, and with none of this process's variables but `PATH`. */
export function startApart(prepare: (home: string) => ReturnType<Program['prepare']>) {
  const home = mkdtempSync(join(homedir(), 'program-'));
  const { command, env } = prepare(home);
  const child = spawn(String(command[0]), command.slice(1), {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit').then(() => output);
  const stop = async () => void (child.kill('SIGKILL') && (await exited));
  return { exited, output: () => output, [Symbol.asyncDispose]: stop };
}

/** Resolves once the program has sent its first request to the model. Call it only in a sealed process. */
export async function startAgent(program: Program, setup: string) {
  const model = await startStandIn(program.api);
  const running = startApart((home) => program.prepare({ setup, modelUrl: model.url, home }));
  running.exited.then((output) => model.fail(new Error(`${program.label} has exited.\n${output}`)));
  async function stop() {
    await running[Symbol.asyncDispose]();
    model[Symbol.dispose]();
  }
  await model.nextRequest().catch((error) => stop().then(() => Promise.reject(error)));
  return { requests: model.requests, call: model.call, [Symbol.asyncDispose]: stop };
}
