// What each piece of advice says: what was seen, why it matters, and how to fix it.
import type { Explain } from '../meter/problem-text.js';

/**
 * The lengths that Chrome recommends, in characters. The one for names covers tools and parameters.
 * https://developer.chrome.com/docs/ai/webmcp/secure-tools
 */
export const BUDGETS = { name: 30, description: 500, parameterDescription: 150, result: 1500 };

export const MOST_TOOLS = 50;

const overBudget = (budget: number) =>
  `Chrome recommends at most ${budget} characters, because an agent's guardrails may cut or refuse more.`;

const WHY_STABLE = 'Each change registers the tool again, and an agent that has read the old contract acts on that.';

export const ADVICE = {
  'long-name': (length) => ({
    message: `The name has ${length} characters. ${overBudget(BUDGETS.name)}`,
    fix: 'Use a verb and a noun, and move the rest to the description.',
  }),
  'long-description': (length) => ({
    message: `The description has ${length} characters. ${overBudget(BUDGETS.description)}`,
    fix: "Say what the tool does and when to use it. Move the details of its input to the parameters' descriptions.",
  }),
  'long-parameter-name': (names) => ({
    message: `A parameter's name is long: ${names}. ${overBudget(BUDGETS.name)}`,
    fix: "Shorten the name, and move the rest to the parameter's description.",
  }),
  'long-parameter-description': (names) => ({
    message: `A parameter's description is long: ${names}. ${overBudget(BUDGETS.parameterDescription)}`,
    fix: 'Shorten it. State allowed values with enum, pattern, minimum and maximum.',
  }),
  'long-result': (length) => ({
    message: `A result had ${length} characters. ${overBudget(BUDGETS.result)}`,
    fix: 'Return only the fields that an agent needs, and let it filter or page through a long list.',
  }),
  'undescribed-parameter': (names) => ({
    message: `A parameter has no description: ${names}. An agent has to guess its meaning and format from the name.`,
    fix: 'Give each parameter a description, with its unit or an example.',
  }),
  'invalid-schema': (fault) => ({
    message: `The ${fault} The browser doesn't check it, but calls may fail, and an MCP client or a model's API may refuse the tool.`,
    fix: "Make it a valid JSON Schema, as in { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] }.",
  }),
  'undeclared-property': (requirement) => ({
    message: `The ${requirement}, which is not among its properties. An agent can't tell what that field holds.`,
    fix: 'Add the property, or correct its spelling in required.',
  }),
  'missing-read-only-hint': () => ({
    message:
      'By its name the tool only reads, but it has no readOnlyHint. An agent must assume that it writes, and may ask the person before each call.',
    fix: 'Add annotations: { readOnlyHint: true }. If it does change something, set the hint to false.',
  }),
  'unportable-name': () => ({
    message: 'The browser accepts this name, but strict MCP clients refuse a name with a dot or of over 64 characters.',
    fix: 'Use at most 64 ASCII letters, digits, "_" and "-".',
  }),
  'changing-description': () => ({
    message: `A description keeps changing. ${WHY_STABLE}`,
    fix: 'Describe what the tool can do, in fixed words. Put current values in its result, or in a tool that reads them.',
  }),
  'changing-enum': () => ({
    message: `An enum in the schema keeps changing. ${WHY_STABLE}`,
    fix: 'Take a plain string and check it in execute. List the current choices in the error, or in a tool that reads them.',
  }),
  'unnamed-control': (controls) => ({
    message: `A control of the form has no name: ${controls}. An agent can't tell what to put in it, and the form doesn't submit its value.`,
    fix: 'Give each control a name attribute, even if React holds its value.',
  }),
  'unlabelled-control': (names) => ({
    message: `A control of the form has no label: ${names}. An agent has to guess its meaning and format from the name.`,
    fix: 'Give it a <label> or a toolparamdescription. A group of radios or checkboxes needs a <fieldset toolparamdescription>.',
  }),
  'unreachable-control': (names) => ({
    message: `An agent can't reach a control of the form: ${names}. The form is saved with whatever that control holds.`,
    fix: 'Give a switch, checkbox, radio group or select a name. For any other custom control, pass useFormTool a schema and fields.',
  }),
  'outdated-schema': (names) => ({
    message: `The schema no longer matches the form: ${names}. The browser misses a change of options or labels, so an agent still reads the old ones.`,
    fix: 'Render the form once its options are known, or use useFormTool, whose schema follows the fields.',
  }),
  'too-many-tools': (count) => ({
    message: `The page offered ${count} tools at once. Each is sent to the model with every request, and past about ${MOST_TOOLS} it chooses worse.`,
    fix: 'Register a tool only while its view is open, and merge tools that differ in one value into one with a parameter.',
  }),
  'unportable-schema': (reasons) => ({
    message: "The schema is valid, but some models' APIs refuse it, and with it every tool in the request.",
    fix: reasons,
  }),
  'ungated-action': () => ({
    message: 'By its name the tool does something that is hard to undo, but nothing was seen to ask the person first.',
    fix: 'With the toolkit, set mutation: true. Otherwise add annotations: { consequentialHint: true }. If it is harmless, set that hint to false.',
  }),
} satisfies Record<string, Explain>;
