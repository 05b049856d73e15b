/** The hub's own log. Text from a server must have been through that server's redactor first. */
export interface Logger {
  info(details: object, message: string): void;
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}
