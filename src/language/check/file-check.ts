import type { Setting } from '../../format/document.js';
import { Problems } from '../../format/problems.js';

/** Runs a check for values that nothing reads. */
export type FileCheck = (report: (problems: Problems) => void) => void;

/** A setting may replace the only formula that reads a value. That is no fault of the file, unless it has it anyway. */
export function fileCheck(
  overrides: Setting[],
  problems: Problems,
  checkAsWritten: () => unknown,
): FileCheck {
  return (report) => {
    if (overrides.length === 0) return report(problems);
    const [found, asWritten] = [new Problems(), new Problems()];
    report(found);
    if (found.errors.length > 0) asWritten.attempt(checkAsWritten);
    for (const { message, span, hint } of found.errors) {
      const isSet = overrides.some(({ target }) => target.span.source === span?.source);
      if (isSet || asWritten.errors.some((error) => error.message === message))
        problems.error(message, span, hint);
    }
  };
}
