import type { ComponentChildren, JSX } from 'preact';
import { classes } from './format.ts';

const INLINE_CHARACTERS = 52;

function leaf(value: unknown): JSX.Element {
  if (typeof value !== 'string') return <span class="number">{String(value)}</span>;
  // Output and stacks are easier to read with their line breaks.
  return <span class="string">{value.includes('\n') ? `"${value}"` : JSON.stringify(value)}</span>;
}

function pretty(value: unknown, indent: string, isInline: boolean): ComponentChildren {
  if (typeof value !== 'object' || value === null) return leaf(value);

  const isList = Array.isArray(value);
  const members = Object.entries(value);
  if (members.length === 0) return isList ? '[]' : '{}';

  const inline = isInline || JSON.stringify(value).length + indent.length <= INLINE_CHARACTERS;
  const [inside, outside] = inline ? [' ', ' '] : [`\n${indent}  `, `\n${indent}`];
  return [
    isList ? '[' : '{',
    members.map(([key, member], index) => [
      index > 0 ? `,${inside}` : inside,
      !isList && [
        <span key="key" class="key">
          {key}
        </span>,
        ': ',
      ],
      pretty(member, `${indent}  `, inline),
    ]),
    outside + (isList ? ']' : '}'),
  ];
}

export const InlineValue = ({ value }: { value: unknown }): JSX.Element => <>{pretty(value, '', true)}</>;

interface Props {
  title: string;
  value: unknown;
  /** The value is the start of its JSON. */
  isCut?: boolean;
  /** Its end matters most. */
  isTail?: boolean;
}

/** A titled value. Text is shown as it is, and anything else as JSON. */
export function Section({ title, value, isCut, isTail }: Props): JSX.Element | null {
  if (value === undefined) return null;
  return (
    <section class="card" aria-label={title}>
      <h3>
        {title} {isCut && <small>too long, so this is its start</small>}
      </h3>
      <div class={classes('value', isTail && 'from-end')}>
        <pre>{typeof value === 'string' ? value : pretty(value, '', false)}</pre>
      </div>
    </section>
  );
}
