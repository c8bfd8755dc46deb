import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isObject } from '../../toolkit/core/json.js';
import { itemsOf } from './schemas.ts';

type SchemaField = 'inputSchema' | 'outputSchema';

/** Returns a function that says what is wrong with a tool's schema, if anything is. */
export function createSchemaChecker() {
  const options = { strict: false, logger: false, addUsedSchema: false, unicodeRegExp: false } as const;
  const [draft7, current] = [new Ajv(options), new Ajv2020(options)];
  const faults = new Map<string, string | undefined>();

  function findFault(schema: unknown, field: SchemaField) {
    if (!isObject(schema) || Array.isArray(schema)) return 'it is not an object';
    const { $schema, $async, ...keywords } = schema;
    try {
      (/draft-0|2019/.test(`${$schema}`) ? draft7 : current).compile(keywords);
    } catch (error) {
      return (error instanceof Error ? error.message : `${error}`)
        .replace('schema is invalid: ', '')
        .replace(/, data.*/s, '')
        .replace(/^data/, '#');
    }
    // A result may be of any type. An input that names no type, as `{}` does, is valid too.
    const takesNoObject = schema.type !== undefined && !itemsOf(schema.type).includes('object');
    if (field === 'inputSchema' && takesNoObject) return 'its type must be "object"';
    const { properties, required = [] } = schema;
    const unlisted = itemsOf(required).find((name) => isObject(properties) && !Object.hasOwn(properties, `${name}`));
    if (unlisted !== undefined) return `it requires "${unlisted}", which is not among its properties`;
  }

  return (schema: unknown, field: SchemaField) => {
    const json = JSON.stringify([field, schema]);
    if (!faults.has(json)) faults.set(json, findFault(schema, field));
    return faults.get(json);
  };
}
