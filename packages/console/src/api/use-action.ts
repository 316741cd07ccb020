import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { commonText } from '../i18n/common-text.ts';
import { currentLanguage } from '../i18n/language.ts';
import { describeFailure } from './failure.ts';

export function toast(message: string, failed = false): void {
  notifications.show({
    message,
    color: failed ? 'red' : 'teal',
    role: failed ? 'alert' : 'status',
    autoClose: failed ? 10_000 : 4000,
    withBorder: true,
    closeButtonProps: { 'aria-label': commonText[currentLanguage()].close },
  });
}

/** A change that needs neither a form nor a question first. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  done?: string,
): UseMutationResult<Result, Error, Input> {
  return useMutation({
    mutationFn: run,
    onSuccess: () => done && toast(done),
    onError: (error) => toast(describeFailure(error), true),
  });
}
