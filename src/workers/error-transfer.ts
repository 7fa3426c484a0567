import { transferHandlers } from 'comlink';
import { getErrorMessage } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import { LimitError } from '../support/limits.ts';

/** An error loses its class between threads, so this preserves whether it is an input error. Both ends must call it. */
export function registerErrorTransfer(): void {
  transferHandlers.set('throw', {
    canHandle: transferHandlers.get('throw')!.canHandle,
    serialize: ({ value }: { value: unknown }) => [
      { message: getErrorMessage(value), isInputError: value instanceof InputError || value instanceof LimitError },
      [],
    ],
    deserialize({ message, isInputError }: { message: string; isInputError: boolean }) {
      throw isInputError ? new InputError(message) : new Error(message);
    },
  });
}
