import { Writable } from 'node:stream';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { Calls, createServer, type Host } from './server.js';

/** The project's lint config and transforms run in this process. Whatever they print goes to stderr from now on. */
function takeOverStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk: Buffer, _, done) => void write(chunk, done) });
}

/** Serves until the client hangs up or the host's signal aborts. A call under way first restores its files. */
export async function serve(host: Host): Promise<void> {
  const calls = new Calls(host);
  const transport = new StdioServerTransport(process.stdin, takeOverStdout());
  const onerror = (error: Error): void => void process.stderr.write(`${error.message}\n`);
  const connection = serveStdio(() => createServer(calls), { transport, onerror });
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    host.signal.addEventListener('abort', resolve);
  });
  await connection.close();
  await calls.idle;
}
