export const ran = (command, output = '', ok = true) => ({ tool: 'Bash', input: { command }, ok, output });
export const failed = (command, output = '') => ran(command, output, false);
export const edit = (file_path, input = {}) => ({ tool: 'Edit', input: { file_path, ...input }, ok: true });
export const tool = (name, input = {}, output = '', ok = true) => ({ tool: name, input, ok, output });
