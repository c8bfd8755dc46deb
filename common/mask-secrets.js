// Masks the secrets among the values that a confirmation prompt shows, and in an address that an agent is told.
// It knows more names than secret-field.js, whose test also decides which of a form's fields an agent is offered.
import { isSecretName, SECRET_MASK } from './secret-field.js';

/** A name that ends in one of these is secret even if its words are run together, as in `stripeapikey`. */
const CLEAR_ENDINGS = [
  'pass ?(?:word|wd|phrase|code|key)s?|secrets?|credentials?|mnemonic|(?:seed|recovery|secret) ?(?:phrase|words)',
  '(?:api|access|private|secret|signing|encryption|master|licen[cs]e|auth|ssh|session|recovery) ?keys?',
  '(?:api|access|refresh|auth|bearer|session|secret) ?tokens?',
  '(?:security|verification|recovery|backup|access|secret|auth|authenticator|sms|one ?time|two ?factor) ?codes?',
  '(?:card|social ?security) ?(?:number|num|no|nr)s?|(?:credit|debit) ?card|card ?(?:pin|cvv|cvc)',
  '(?:security|secret) ?answers?',
];
/** These also end ordinary words, as `pin` ends `spin`, so they count only as whole words. */
const SHORT_ENDINGS = [
  '(?:new|old|current|confirm|user)?(?:pin|pwd?)|[th]?otp|mfa|2 ?fa|cvv|cvc|csc|ssn|jwt|[cx]srf|bearer|authorization',
  'cc ?(?:number|num|no)|(?:db|smtp|user|admin|login|new|old|confirm) ?pass',
];
/** Words that can follow a secret's name and leave it a secret, as in `pinCode` and `api_key_value`. */
const SUFFIX = '(?: ?(?:confirm|confirmation|again|repeat|new|old|current|field|input|value|code|number|hash|\\d+))';
const SECRET_ENDING = new RegExp(
  `(?:${CLEAR_ENDINGS.join('|')}|\\b(?:${SHORT_ENDINGS.join('|')})|token)${SUFFIX}{0,2}$`,
);
/** A currency that is traded and a marker on a map are not secrets, and the person needs to see them. */
const ORDINARY_ENDING = /\b(?:(?:from|to|buy|sell|base|quote|max|design) token|(?:map|location) pin)$/;
/** In `card: { number }`, the secret's name is spread over two levels. */
const CARD = /\b(?:cards?|cc)(?: details| info)?$/;

/**
 * `APIKey`, `api_key` and `Api-Key` all become `api key`.
 * @param {string} name
 */
const toWords = (name) =>
  name
    .slice(-100)
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .toLowerCase()
    .trim();

/**
 * @param {string} name
 * @param {string} parent The name of the object or list that holds the value.
 */
export function namesSecret(name, parent) {
  const words = toWords(name);
  if (CARD.test(toWords(parent)) && /^(?:number|num|no|code)$/.test(words)) return true;
  return isSecretName(name) || words === 'pass' || (SECRET_ENDING.test(words) && !ORDINARY_ENDING.test(words));
}

/** In an address these carry a sign-in's code, a signature or a session. As a form's fields they are ordinary. */
const SECRET_PARAMETER = /^(?:code|key|auth|sig|ticket|sid|.*sess(?:ion)?(?: ?id)?|.*signature)$/;
/** A browser ends a password at `/`, `?` or `#`. In any other address, such as a database's, people leave those in it. */
const PASSWORD = /^(?:((?:https?:)?\/\/[^/?#:]*:)[^/?#]+|((?!https?:)[^/?#]+\/\/[^/?#:]*:).+)@/i;

/**
 * Masks an address's password, and each parameter with a secret's name, in its query or its fragment.
 * @param {string} address
 * @param {number} depth How many addresses this one lies within. Past a few, every parameter is masked.
 * @returns {string}
 */
export const maskAddress = (address, depth = 0) =>
  address
    .replace(PASSWORD, `$1$2${SECRET_MASK}@`)
    .replace(/(?<=[?&;#])([^?&;#=]+)=([^&;#]+)/g, (parameter, name, value) => {
      // A value may be an address itself, such as the page to come back to.
      const [key, inner] = [name, value].map((text) => text.replace(/%[2-7][\da-f]/gi, decodeURIComponent));
      const isSecret = namesSecret(key, '') || SECRET_PARAMETER.test(toWords(key));
      return isSecret || depth > 3 || maskAddress(inner, depth + 1) !== inner ? `${name}=${SECRET_MASK}` : parameter;
    });

/**
 * Returns a copy of the values in which all text and numbers under a secret's name are masked, at any depth.
 * An empty text, a boolean and null give nothing away, so they stay.
 * @param {Record<string, unknown>} values A JSON object.
 * @returns {Record<string, unknown>}
 */
export function maskSecrets(values) {
  return /** @type {Record<string, unknown>} */ (mask(values, '', false));
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {boolean} isSecret
 * @returns {unknown}
 */
function mask(value, name, isSecret) {
  if (Array.isArray(value)) return value.map((item) => mask(item, name, isSecret));
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, mask(item, key, isSecret || namesSecret(key, name))]));
  }
  const tellsSomething = typeof value === 'number' || (typeof value === 'string' && value !== '');
  return isSecret && tellsSomething ? SECRET_MASK : value;
}
