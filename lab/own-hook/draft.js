/** @import { Settings } from '../settings.js' */
import { draftOf } from '../code/hook-source.js';
import { updateDrafts, useDrafts } from '../hook-checker/drafts.js';
import { TEACHING_HOOKS } from '../settings.js';

/**
 * Makes the chosen teaching hook the draft, unless the draft holds somebody's work. With Your hook chosen, only an empty
 * draft is filled, with the Contract hook.
 * @param {string} source The text of the teaching hooks' file.
 * @param {Settings} settings
 * @returns {{ hook: (typeof TEACHING_HOOKS)[number], draft: string } | undefined} What it held back, if anything.
 */
export function openDraft(source, settings) {
  const hook = TEACHING_HOOKS.find((name) => name === settings.hook);
  const draft = draftOf(source, { ...settings, hook: hook ?? 'contract' });
  const unedited = TEACHING_HOOKS.flatMap((name) =>
    [true, false].map((catches) => draftOf(source, { hook: name, catch: catches })),
  );

  updateDrafts(({ sources }) => {
    const { own = '' } = sources;
    const canReplace = !own.trim() || (hook && unedited.includes(own));
    return canReplace ? { sources: { ...sources, own: draft } } : {};
  });
  return hook && useDrafts.getState().sources.own !== draft ? { hook, draft } : undefined;
}
