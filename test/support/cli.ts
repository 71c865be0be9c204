// Runs the built command in a folder of its own, which is removed when the test ends.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const COMMAND = join(ROOT, 'dist/cli/main.js');
/** The same output on a laptop and in CI. */
export const PLAIN_ENV = { ...process.env, NO_COLOR: '1', GITHUB_ACTIONS: undefined };

/** Call it inside a test. `files` maps paths to their text. */
export function project(files: Record<string, string> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'attrition-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (file: string) => join(folder, file);
  const write = (file: string, text: string) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), text);
  };
  for (const [file, text] of Object.entries(files)) write(file, text);

  /** Runs any program there. */
  const spawn = (program: string, args: string[], env: Record<string, string> = {}) => {
    const options = {
      cwd: folder,
      encoding: 'utf8',
      env: { ...PLAIN_ENV, ...env },
      maxBuffer: 1 << 28,
    } as const;
    const { status, stdout, stderr } = spawnSync(program, args, { ...options, timeout: 110_000 });
    return { status, stdout, stderr };
  };
  return {
    folder,
    path,
    write,
    spawn,
    read: (file: string) => readFileSync(path(file), 'utf8'),
    has: (file: string) => existsSync(path(file)),
    /** `run('check', 'a.yaml')` gives `{ status, stdout, stderr }`. */
    run: (...args: string[]) => spawn(process.execPath, [COMMAND, ...args]),
  };
}
