// What extension.js uses of its two modules, so that its types are checked without installing them.

declare module "vscode" {
    export interface Disposable {
        dispose(): unknown;
    }
    export interface ExtensionContext {
        readonly subscriptions: Disposable[];
    }
    export namespace commands {
        function registerCommand(command: string, run: () => unknown): Disposable;
    }
    export namespace workspace {
        function getConfiguration(section: string): { get<T>(key: string, fallback: T): T };
        function onDidChangeConfiguration(
            listener: (event: { affectsConfiguration(section: string): boolean }) => unknown,
        ): Disposable;
    }
}

declare module "vscode-languageclient/node" {
    export class LanguageClient {
        constructor(
            id: string,
            name: string,
            server: { command: string; args: string[] },
            options: { documentSelector: { scheme: string; pattern: string }[] },
        );
        isRunning(): boolean;
        start(): Promise<void>;
        dispose(): Promise<void>;
    }
}
