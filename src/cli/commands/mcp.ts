import { openSession } from '../../api/run.js';
import { serve } from '../../mcp/stdio.js';
import { loadSettings } from '../../project/config/load.js';
import { interruptibly } from '../../session/interrupt.js';
import { applyFlags } from '../flags.js';
import { limitHeapGrowth } from '../v8.js';
import type { Invocation } from '../invocation.js';
import { EXIT } from '../output.js';

export function mcpCommand({ root, cwd, flags }: Invocation): Promise<number> {
  limitHeapGrowth();
  return interruptibly(async (signal) => {
    await serve({
      session: openSession(root),
      cache: flags.cache,
      loadSettings: async () => applyFlags((await loadSettings(cwd, flags.config)).settings, flags),
      signal,
    });
    return signal.aborted ? EXIT.interrupted : EXIT.clean;
  });
}
