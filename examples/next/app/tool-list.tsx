'use client';
import { useToolRegistry } from 'webmcp-lab';

export function ToolList() {
  const { tools } = useToolRegistry();
  return (
    <footer>
      Toolkit tools:{' '}
      {tools
        .map(({ name }) => name)
        .sort()
        .join(', ') || 'none yet'}
    </footer>
  );
}
