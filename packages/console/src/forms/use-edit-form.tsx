import { SluiceError } from '@sluice/client';
import { useState } from 'react';
import { ConflictNotice, type Description } from './conflict-notice.tsx';
import { changedFields, mergeEdits } from './merge-edits.ts';
import { useApiForm, type ApiFormOptions, type Fields, type FormStatus } from './use-api-form.ts';

interface Versioned {
  version: number;
}

interface EditFormOptions<Existing, Values, Body, Result> extends Omit<
  ApiFormOptions<Values, Result>,
  'initialValues' | 'submit'
> {
  /** Undefined in a form that creates. Only the first is used, so a refetch moves nothing under the user. */
  existing: Existing;
  valuesOf: (stored: Existing) => Values;
  /** Every field of the body. An edit sends those that differ from the body of the untouched form. */
  bodyOf: (values: Values) => Body;
  /** Needed if `existing` can be undefined. */
  create?: (body: Body, values: Values) => Promise<Result>;
  update: (
    changes: Partial<Body> & Versioned,
    stored: NonNullable<Existing>,
    values: Values,
  ) => Promise<Result>;
  read: (stored: NonNullable<Existing>) => Promise<NonNullable<Existing>>;
  /** The object in words, to show what someone else changed. Key an entry by its form field, if it has one. */
  describe: (stored: NonNullable<Existing>) => Description;
}

/**
 * A form that edits an object without undoing anyone else's change. It sends the version and what was edited. If the
 * version is stale it merges the current object into the form, shows what changed, and waits for another save.
 *
 * The third result is the object that the form now builds on. Use it in place of `existing`.
 */
export function useEditForm<
  Existing extends Versioned | undefined,
  Values extends Record<string, unknown>,
  Body extends object,
  Result,
>(options: EditFormOptions<Existing, Values, Body, Result>): [Fields<Values>, FormStatus, Existing] {
  const { existing, valuesOf, bodyOf, create, update, read, describe, ...rest } = options;
  const [stored, setStored] = useState(existing);
  const [superseded, setSuperseded] = useState<Existing>();
  const storedValues = valuesOf(stored);

  async function submit(values: Values): Promise<Result> {
    if (!stored) {
      if (!create) throw new Error('This form has nothing to edit, and cannot create.');
      return create(bodyOf(values), values);
    }
    setSuperseded(undefined);
    const changes = changedFields(bodyOf(storedValues), bodyOf(values));
    try {
      return await update({ ...changes, version: stored.version }, stored, values);
    } catch (error) {
      if (error instanceof SluiceError && error.code === 'stale_version') {
        const current = await read(stored);
        // Read again, since the user may have typed on while this was under way.
        form.setValues(mergeEdits(storedValues, form.getValues(), valuesOf(current)));
        setStored(current);
        setSuperseded(stored);
      }
      throw error;
    }
  }

  const [form, status]: [Fields<Values>, FormStatus] = useApiForm({
    ...rest,
    initialValues: storedValues,
    submit,
  });
  const conflict = superseded && stored && (
    <ConflictNotice
      before={describe(superseded)}
      after={describe(stored)}
      edited={Object.keys(changedFields(storedValues, form.values))}
    />
  );
  return [form, { ...status, conflict }, stored];
}
