import { useEffect, useRef, type ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { Notice } from '../ui/notice.tsx';
import classes from './conflict-notice.module.css';
import { conflictText } from './conflict-text.ts';

/** A list is compared item by item. Null and the empty text are shown as "None". */
type Shown = string | null | readonly string[];

/** An object's fields in the reader's words. */
export type Description = Record<string, { label: string; value: Shown }>;

type Line = [kind: 'was' | 'now' | 'removed' | 'added', text: string];

function isList(value: Shown): value is readonly string[] {
  return typeof value === 'object' && value !== null;
}

function linesOf(before: Shown, after: Shown, none: string): Line[] {
  if (isList(before) && isList(after)) {
    return [
      ...before.filter((item) => !after.includes(item)).map((item): Line => ['removed', item]),
      ...after.filter((item) => !before.includes(item)).map((item): Line => ['added', item]),
    ];
  }
  const textOf = (value: Shown): string => (isList(value) ? value.join(', ') : value) || none;
  if (textOf(before) === textOf(after)) return [];
  return [
    ['was', textOf(before)],
    ['now', textOf(after)],
  ];
}

interface ConflictNoticeProps {
  before: Description;
  after: Description;
  /** The fields that the next save would change. */
  edited: string[];
}

/** What someone else changed while a form was open. */
export function ConflictNotice({ before, after, edited }: ConflictNoticeProps): ReactNode {
  const text = useText(conflictText);
  const { none } = useText(commonText);
  const notice = useRef<HTMLDivElement>(null);
  // Focus brings it into view, and keeps a second Enter from saving before it has been read.
  useEffect(() => notice.current?.focus(), []);

  const changes = Object.entries({ ...before, ...after }).flatMap(([field, { label, value }]) => {
    const lines = linesOf(before[field]?.value ?? null, after[field]?.value ?? null, none);
    const overlap = edited.includes(field) && (isList(value) ? text.combined : text.replaced);
    return lines.length > 0 ? [{ field, label, lines, overlap }] : [];
  });
  return (
    <div ref={notice} tabIndex={-1} className={classes.conflict}>
      <Notice tone="waiting" title={text.title}>
        {changes.length > 0 ? text.review : text.unseen}
        <dl>
          {changes.map(({ field, label, lines, overlap }) => (
            <div key={field}>
              <dt>{label}</dt>
              {lines.map(([kind, value], row) => (
                <dd key={row} data-kind={kind}>
                  <span>{text[kind]}</span> <span>{value}</span>
                </dd>
              ))}
              {overlap && <dd>{overlap}</dd>}
            </div>
          ))}
        </dl>
      </Notice>
    </div>
  );
}
