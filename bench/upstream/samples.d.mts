export function sampleText(bytes: number): string;
export function sampleTools(count: number): { name: string; description: string; inputSchema: object }[];
