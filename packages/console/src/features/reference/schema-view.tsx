import { Group, Text } from '@mantine/core';
import { stringifyJson } from '@sluice/client';
import { useState, type ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { Mono, Muted } from '../../ui/cells.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Tag } from '../../ui/tag.tsx';
import { isNode, listOf, textOf, type JsonNode } from './json-node.ts';
import { readSchema, type Schema } from './read-schema.ts';
import classes from './reference.module.css';
import { referenceText } from './text.ts';

interface SchemaProps {
  document: JsonNode;
  schema: unknown;
}

const ruleNames = [
  'format',
  'default',
  'const',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  '$ref',
];

function rulesOf({ node }: Schema): string {
  const choices = listOf(node['enum']).map((choice) => stringifyJson(choice));
  // zod gives every integer these bounds, which say nothing.
  const rules = ruleNames
    .filter(
      (name) =>
        node[name] !== undefined &&
        !(typeof node[name] === 'number' && Math.abs(node[name]) === Number.MAX_SAFE_INTEGER),
    )
    .map((name) => `${name}: ${textOf(node[name]) || stringifyJson(node[name])}`);
  return [choices.join(' | '), ...rules].filter(Boolean).join(' · ');
}

/** An array is shown as its items. */
function readElement(document: JsonNode, value: unknown): { own: Schema; element: Schema } {
  const own = readSchema(document, value);
  return { own, element: own.type === 'array' ? readSchema(document, own.node['items']) : own };
}

function hasFields({ properties, variants, node }: Schema): boolean {
  return properties.length + variants.length > 0 || isNode(node['additionalProperties']);
}

/** Its content is built only when opened, as a schema may hold itself. */
export function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.fold} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <div>{children}</div>}
    </details>
  );
}

interface FieldProps extends SchemaProps {
  name: string;
  place?: string;
  required?: boolean;
  description?: string;
}

export function Field({ document, schema, name, place, required, description }: FieldProps): ReactNode {
  const text = useText(referenceText);
  const { own, element } = readElement(document, schema);
  const rules = [...new Set([rulesOf(element), rulesOf(own)])].filter(Boolean).join(' · ');
  return (
    <div className={classes.field}>
      <Group gap={8} align="baseline">
        <b>
          <Mono>{name}</Mono>
        </b>
        <Muted>
          {own === element ? own.type : `${element.type}[]`}
          {own.nullable && ' | null'}
        </Muted>
        {place && <Tag>{place}</Tag>}
        {required && <Tag tone="waiting">{text.required}</Tag>}
      </Group>
      <Markdown text={description || textOf(own.node['description'])} />
      {rules && (
        <Text size="xs" c="dimmed">
          {rules}
        </Text>
      )}
      {hasFields(element) && (
        <Fold label={text.fields}>
          <SchemaView document={document} schema={schema} />
        </Fold>
      )}
    </div>
  );
}

export function SchemaView({ document, schema }: SchemaProps): ReactNode {
  const text = useText(referenceText);
  const { element } = readElement(document, schema);
  if (!hasFields(element)) return <Field document={document} schema={schema} name="" />;
  const others = element.node['additionalProperties'];
  return (
    <div>
      {element.properties.map(([name, child]) => (
        <Field
          key={name}
          document={document}
          schema={child}
          name={name}
          required={element.required.has(name)}
        />
      ))}
      {element.variants.map((variant, index) => (
        <Field key={index} document={document} schema={variant} name={text.variant(index + 1)} />
      ))}
      {isNode(others) && <Field document={document} schema={others} name={`{${text.anyName}}`} />}
    </div>
  );
}
