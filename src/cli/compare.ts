import type { Command } from 'commander';
import { addOutputFlags, addSimulationFlags, collect } from './options.js';
import type { StudyFlags } from './studying.js';

export function register(program: Command): void {
  const command = program
    .command('compare')
    .summary('what did this change do?')
    .description('Compare a scenario with its variants, or with another file, on the same characters.')
    .argument('<scenario>', 'a scenario file')
    .argument('[other]', "a second scenario file (default: the first one's variants)")
    .option('--metric <name>', 'what to compare, such as fighter.taint; may be repeated', collect);
  addOutputFlags(addSimulationFlags(command, 'auto')).action(
    async (file: string, other: string | undefined, flags: StudyFlags) => {
      const { runStudy } = await import('./studying.js');
      const { compare } = await import('../study/compare.js');
      const { compareView } = await import('../report/studies/compare.js');
      const files = other === undefined ? [file] : [file, other];
      await runStudy(
        'compare',
        files,
        flags,
        (onProgress) => compare(file, { ...flags, other, onProgress }),
        compareView,
      );
    },
  );
}
