import type { Command } from 'commander';
import { addOutputFlags, addSimulationFlags, collect, once } from './options.js';
import type { StudyFlags } from './studying.js';

export function register(program: Command): void {
  const command = program
    .command('sweep')
    .summary('how does it change with this param?')
    .description('Run a scenario at each value of a param, or each pair of values of two.')
    .argument('<scenario>', 'a scenario file')
    .requiredOption('--vary <param=values>', 'dc=10..20, dc=10..30:5, gain=1,1d2,1d4; once or twice', collect)
    .option('--metric <name>', 'what to show, such as fighter.taint.median; may be repeated', collect)
    .option('--target <metric=figure>', 'a figure to mark, such as fighter.corrupted=10%', once);
  addOutputFlags(addSimulationFlags(command, 'auto')).action(
    async (file: string, flags: StudyFlags & { vary: string[] }) => {
      const { runStudy } = await import('./studying.js');
      const { sweep } = await import('../study/sweep.js');
      const { sweepView } = await import('../report/studies/sweep.js');
      await runStudy(
        'sweep',
        [file],
        flags,
        (onProgress) => sweep(file, { ...flags, onProgress }),
        sweepView,
      );
    },
  );
}
