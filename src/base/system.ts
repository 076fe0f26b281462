/** For the few rules of files and names that lie below os/. All else that differs by system is there. */
export const isWindows: boolean = process.platform === 'win32';
