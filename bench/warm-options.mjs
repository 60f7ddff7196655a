// Asks one MCP server, in the working folder, for the options of each target in turn. Prints the seconds of each call.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ours } from './peers.mjs';

const [command, ...args] = ours('mcp');
const client = new Client({ name: 'bench', version: '1' });
await client.connect(new StdioClientTransport({ command, args }));
const seconds = [];
for (const target of process.argv.slice(2)) {
  const started = performance.now();
  const { isError, content } = await client.callTool({ name: 'get_options', arguments: { target } });
  if (isError) throw new Error(content[0].text);
  seconds.push((performance.now() - started) / 1000);
}
await client.close();
console.log(JSON.stringify(seconds));
