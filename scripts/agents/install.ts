// Installs other people's agent programs on first use, in the user's cache and outside the project's dependencies.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';

export const PACKAGES = {
  ai: ['ai@7.1.5', '@ai-sdk/mcp@2.0.108', '@ai-sdk/openai-compatible@3.0.103', 'zod@4.6.7'],
  'openai-agents': ['@openai/agents@0.20.0', 'zod@4.6.7'],
  'gemini-cli': ['@google/gemini-cli@0.72.0'],
  'playwright-mcp': ['@playwright/mcp@0.0.86'],
};

export type Installable = keyof typeof PACKAGES;

/** A sealed process has a scratch home folder, so it is told the real cache in this variable. */
export const CACHE = process.env.WEBMCP_LAB_AGENTS ?? join(homedir(), '.cache', 'webmcp-lab', 'agents');

/** Other versions get another folder. */
export const folderOf = (name: Installable) =>
  join(CACHE, `${name}-${createHash('sha256').update(PACKAGES[name].join()).digest('hex').slice(0, 8)}`);

/** Returns the folder. It appears only once it is whole, and no package's install script is run. */
export function install(name: Installable) {
  const folder = folderOf(name);
  if (existsSync(folder)) return folder;
  console.error(`Installing ${PACKAGES[name].join(', ')} in ${folder}`);
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    const flags = ['--prefix', draft, '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
    const { status, stderr } = spawn.sync('npm', ['install', ...flags, ...PACKAGES[name]], { encoding: 'utf8' });
    if (status !== 0) throw new Error(`npm couldn't install ${name}.\n${stderr}`);
    renameSync(draft, folder);
  } catch (error) {
    // Another process may have installed it meanwhile.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
