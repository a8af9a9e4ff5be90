openapi: 3.1.0
info:
  title: tandem-engine
  version: 0.1.0
  description: Tools, sessions, memory and a fleet of coding CLIs. Objects may gain fields, and streams new kinds of event.
security: [{bearer: []}, {agentToken: []}, {tandemToken: []}]
paths:
  /global/health:
    get:
      operationId: health
      summary: Whether the server is up, and whether every workspace is indexed.
      security: []
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
        default: {$ref: '#/components/responses/Error'}
  /openapi.json:
    get:
      operationId: openApi
      summary: This document.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Object'}}}}
        default: {$ref: '#/components/responses/Error'}
  /workspace:
    get:
      operationId: describeServer
      summary: The server's workspaces and its default model.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Server'}}}}
        default: {$ref: '#/components/responses/Error'}
  /agent:
    get:
      operationId: listAgents
      summary: The agents of a folder.
      parameters:
        - $ref: '#/components/parameters/directory'
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Agent'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /tool/ids:
    get:
      operationId: listToolIds
      summary: The names of the tools that /tool/execute takes.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: '#/components/responses/Error'}
  /tool:
    get:
      operationId: listTools
      summary: Those tools, with the schemas of their arguments.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Tool'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /tool/execute:
    post:
      operationId: executeTool
      summary: Calls one tool outside any run.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ToolCall'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/ToolResult'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session:
    post:
      operationId: createSession
      summary: Makes a session.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewSession'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listSessions
      summary: Sessions, the latest updated first, without their messages.
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/page_size'
        - $ref: '#/components/parameters/archived'
        - $ref: '#/components/parameters/roots'
        - $ref: '#/components/parameters/workspace'
        - $ref: '#/components/parameters/source'
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Session'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getSession
      summary: A session with its messages, and the event after which to listen.
      parameters:
        - $ref: '#/components/parameters/tail'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateSession
      summary: Changes what the request names.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SessionChange'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteSession
      summary: Deletes a session with those of its subagents. During a run it cancels the run instead.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Deletion'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/message:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: listMessages
      summary: A session's messages, oldest first.
      parameters:
        - $ref: '#/components/parameters/tail'
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Message'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/fork:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: forkSession
      summary: Copies a session, or its first messages.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Fork'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/diff:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getSessionDiff
      summary: What the session's last run that changed files did.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Changes'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/undo:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: undoSession
      summary: Puts those files back. If one has been edited since, it answers 409 and changes none.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Undone'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/children:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: listChildren
      summary: The sessions of the subagents that this one started.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Session'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/lineage:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getLineage
      summary: The whole team that a session is part of, from its lead.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/prompt_async:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: promptAsync
      summary: Starts a run.
      parameters:
        - $ref: '#/components/parameters/return'
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Prompt'}}}}
      responses:
        '202': {description: Started, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        '204': {description: Started; x-tandem-run-id names the run}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/prompt_sync:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: promptSync
      summary: Runs a prompt, and gives all the session's messages, or the run's events if Accept asks for them.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Prompt'}}}}
      responses:
        '200':
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Message'}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/resume:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: resume
      summary: Goes on, with no prompt, with a run that was cut off.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Resume'}}}}
      responses:
        '202': {description: Resumed, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Error'}
  /run:
    get:
      operationId: listUnfinishedRuns
      summary: The runs of all sessions that are going or were cut off, less subagents.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/RunRecord'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/run:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getActiveRun
      summary: The session's run, if it has one.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/RunState'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/cancel:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: cancel
      summary: Cancels the session's run, and waits for it to end.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Cancellation'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/steer:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: steer
      summary: Sends a message to the session's run, which stores it when its current step is done.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Steering'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Delivery'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/abort:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: abort
      summary: The same as cancel.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Cancellation'}}}}
        default: {$ref: '#/components/responses/Error'}
  /session/{id}/run/{runID}/cancel:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: runID, in: path, required: true, schema: {type: string}}
    post:
      operationId: cancelRun
      summary: Cancels the session's run if it is this one.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Cancellation'}}}}
        default: {$ref: '#/components/responses/Error'}
  /run/{runID}/events:
    parameters:
      - {name: runID, in: path, required: true, schema: {type: string}}
    get:
      operationId: listRunEvents
      summary: A run's events so far, or a stream to its end if Accept asks for one.
      parameters:
        - $ref: '#/components/parameters/since_seq'
        - $ref: '#/components/parameters/Last-Event-ID'
        - $ref: '#/components/parameters/tail'
      responses:
        '200':
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Event'}}}
        default: {$ref: '#/components/responses/Error'}
  /event:
    get:
      operationId: streamEvents
      summary: Events as they happen. Those of a run start from its first.
      parameters:
        - $ref: '#/components/parameters/sessionID'
        - $ref: '#/components/parameters/runID'
        - $ref: '#/components/parameters/since_seq'
        - $ref: '#/components/parameters/Last-Event-ID'
      responses:
        '200':
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: '#/components/responses/Error'}
  /global/event:
    get:
      operationId: streamAllEvents
      summary: The same as /event.
      parameters:
        - $ref: '#/components/parameters/sessionID'
        - $ref: '#/components/parameters/runID'
        - $ref: '#/components/parameters/since_seq'
        - $ref: '#/components/parameters/Last-Event-ID'
      responses:
        '200':
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: '#/components/responses/Error'}
  /permission:
    get:
      operationId: listPermissions
      summary: Open questions, the server's rules, and recent answers.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Permissions'}}}}
        default: {$ref: '#/components/responses/Error'}
  /permission/{id}/reply:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: replyToPermission
      summary: Answers a question.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Reply'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Ok'}}}}
        default: {$ref: '#/components/responses/Error'}
  /memory/put:
    post:
      operationId: putMemory
      summary: Remembers a text.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewMemory'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/StoredMemory'}}}}
        default: {$ref: '#/components/responses/Error'}
  /memory/search:
    post:
      operationId: searchMemory
      summary: The memories that bear on a query, best first.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/MemoryQuery'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/MemoryResults'}}}}
        default: {$ref: '#/components/responses/Error'}
  /memory:
    get:
      operationId: listMemories
      summary: Memories, newest first.
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/user_id'
        - $ref: '#/components/parameters/session_id'
        - $ref: '#/components/parameters/directory'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/MemoryPage'}}}}
        default: {$ref: '#/components/responses/Error'}
  /memory/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      operationId: deleteMemory
      summary: Forgets a memory.
      parameters:
        - $ref: '#/components/parameters/user_id'
        - $ref: '#/components/parameters/session_id'
        - $ref: '#/components/parameters/directory'
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Deletion'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet:
    post:
      operationId: spawnAgent
      summary: Makes an agent of a coding CLI on the server's PATH.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewFleetAgent'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listFleet
      summary: The agents that work in the server's workspaces, oldest first.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/FleetAgent'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/options:
    get:
      operationId: getFleetOptions
      summary: The providers and classes to choose from.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetOptions'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getFleetAgent
      summary: An agent's properties.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteFleetAgent
      summary: Stops an agent and removes its records. A worktree with unmerged work is kept.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Deletion'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/diff:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getFleetAgentDiff
      summary: The work in an agent's worktree, committed or not.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Changes'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/send:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: sendToAgent
      summary: Queues a message.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FleetMessage'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/interrupt:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: interruptAgent
      summary: Cuts the present turn short.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/stop:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: stopAgent
      summary: Ends its processes. The next message resumes its session.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/restart:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: restartAgent
      summary: Ends its processes, and clears any error.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/approvals/{approvalID}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: approvalID, in: path, required: true, schema: {type: string}}
    post:
      operationId: answerAgent
      summary: Answers one of its pending approvals.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/FleetAnswer'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/FleetAgent'}}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/events:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: streamAgentEvents
      summary: Its stored events and then its new ones, or only the stored ones if Accept asks for JSON.
      parameters:
        - $ref: '#/components/parameters/since_seq'
        - $ref: '#/components/parameters/Last-Event-ID'
        - $ref: '#/components/parameters/tail'
      responses:
        '200':
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/FleetEvent'}}}
        default: {$ref: '#/components/responses/Error'}
  /fleet/{id}/snapshots:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: takeSnapshot
      summary: Saves its conversation and the files that it touched.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewSnapshot'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Snapshot'}}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listAgentSnapshots
      summary: Its snapshots.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Snapshot'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /snapshot:
    get:
      operationId: listSnapshots
      summary: Every snapshot, those of deleted agents included.
      responses:
        '200': {description: OK, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Snapshot'}}}}}
        default: {$ref: '#/components/responses/Error'}
  /snapshot/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getSnapshot
      summary: A snapshot with its conversation.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Snapshot'}}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteSnapshot
      summary: Deletes a snapshot.
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Deletion'}}}}
        default: {$ref: '#/components/responses/Error'}
  /snapshot/{id}/restore:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      operationId: restoreSnapshot
      summary: Writes its files back.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Restore'}}}}
      responses:
        '200': {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/Restoration'}}}}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    agentToken: {type: apiKey, in: header, name: X-Agent-Token}
    tandemToken: {type: apiKey, in: header, name: X-Tandem-Token}
  responses:
    Error: {description: Refused or failed, content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}}
  parameters:
    directory: {name: directory, in: query, schema: {type: string}, description: 'A folder in a workspace.'}
    q: {name: q, in: query, schema: {type: string}, description: 'Text that the title or content must hold, in any letter case.'}
    page: {name: page, in: query, schema: {type: integer}, description: 'From 1.'}
    page_size: {name: page_size, in: query, schema: {type: integer}, description: '20 by default.'}
    archived: {name: archived, in: query, schema: {type: boolean}, description: 'The archived ones instead of the others.'}
    roots: {name: roots, in: query, schema: {type: boolean}, description: 'Leave out subagents.'}
    workspace: {name: workspace, in: query, schema: {type: string}, description: 'Only those in this folder.'}
    source: {name: source, in: query, schema: {type: string}, description: 'Only those of this sourceKind.'}
    tail: {name: tail, in: query, schema: {type: integer}, description: 'Only this many, from the end.'}
    return: {name: return, in: query, schema: {type: string}, description: 'Give run for a 202 that names the run.'}
    since_seq: {name: since_seq, in: query, schema: {type: integer}, description: 'The last event that the client has.'}
    Last-Event-ID: {name: Last-Event-ID, in: header, schema: {type: integer}, description: 'The same as since_seq, which it outranks.'}
    sessionID: {name: sessionID, in: query, schema: {type: string}, description: 'Only events of this session.'}
    runID: {name: runID, in: query, schema: {type: string}, description: 'Only events of this run.'}
    limit: {name: limit, in: query, schema: {type: integer}, description: '100 by default.'}
    offset: {name: offset, in: query, schema: {type: integer}, description: 'How many to pass over.'}
    user_id: {name: user_id, in: query, schema: {type: string}, description: 'Only memories of this user.'}
    session_id: {name: session_id, in: query, schema: {type: string}, description: 'Only memories that last for this session.'}
  schemas:
    Object:
      type: object
    Health:
      type: object
      required: [healthy, ready]
      properties:
        healthy: {type: boolean}
        ready: {type: boolean}
    Error:
      type: object
      required: [error, code, retryable]
      properties:
        error: {type: string}
        code: {type: string}
        retryable: {type: boolean}
        activeRun: {$ref: '#/components/schemas/Run'}
        retryAfterMs: {type: integer}
        reason: {type: string}
    Ok:
      type: object
      required: [ok]
      properties:
        ok: {type: boolean}
    Deletion:
      type: object
      required: [deleted]
      properties:
        deleted: {type: boolean}
        cancelRequested: {type: boolean}
        reason: {type: string}
        activeRun: {$ref: '#/components/schemas/Run'}
    Steering:
      type: object
      required: [text]
      properties:
        text: {type: string}
    Delivery:
      type: object
      required: [accepted]
      properties:
        accepted: {type: boolean, description: False if the session has no run. Send a prompt instead.}
        keptWorktree: {$ref: '#/components/schemas/Worktree'}
    Cancellation:
      type: object
      required: [ok, cancelled]
      properties:
        ok: {type: boolean}
        cancelled: {type: boolean}
    Model:
      type: object
      required: [providerID, modelID]
      properties:
        providerID: {type: string}
        modelID: {type: string}
    Server:
      type: object
      required: [workspaces]
      properties:
        workspaces: {type: array, items: {$ref: '#/components/schemas/Workspace'}}
        model: {$ref: '#/components/schemas/Model'}
    Workspace:
      type: object
      required: [root, ready]
      properties:
        root: {type: string}
        ready: {type: boolean}
    Agent:
      type: object
      required: [name, description, mode, hidden, system_prompt, tools, skills]
      properties:
        name: {type: string}
        description: {type: string}
        mode: {enum: [primary, subagent, all]}
        hidden: {type: boolean}
        system_prompt: {type: string}
        tools: {type: array, items: {type: string}}
        skills: {type: array, items: {type: string}}
    Tool:
      type: object
      required: [name, description, read_only, input_schema]
      properties:
        name: {type: string}
        description: {type: string}
        read_only: {type: boolean}
        input_schema: {type: object}
    ToolCall:
      type: object
      required: [tool]
      properties:
        tool: {type: string}
        args: {type: object}
        scope_allowlist: {type: array, items: {type: string}}
    ToolResult:
      type: object
      required: [output, metadata, is_error]
      properties:
        output: {type: string}
        metadata: {type: object}
        is_error: {type: boolean}
    Rule:
      type: object
      required: [permission, action]
      properties:
        permission: {type: string}
        pattern: {type: string}
        action: {enum: [allow, ask, deny]}
    NewSession:
      type: object
      properties:
        title: {type: string}
        directory: {type: string}
        agent: {type: string}
        model: {$ref: '#/components/schemas/Model'}
        permission: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        sourceKind: {type: string}
        sourceMetadata: {type: object}
    SessionChange:
      type: object
      properties:
        title: {type: string}
        agent: {type: string, description: The agent of the next run.}
        archived: {type: boolean}
        model: {$ref: '#/components/schemas/Model'}
        permission: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        sourceKind: {type: string}
        sourceMetadata: {type: object}
    Changes:
      type: object
      required: [files, diff]
      properties:
        files: {type: array, items: {type: string}}
        diff: {type: string, description: 'A unified diff. Secret and binary files are named, and not quoted.'}
    Undone:
      type: object
      required: [restored]
      properties:
        restored: {type: array, items: {type: string}}
    Fork:
      type: object
      properties:
        messageCount: {type: integer}
    Session:
      type: object
      required: [id, title, agent, status, archived, directory, workspaceRoot, projectID, time, messageCount, messages]
      properties:
        id: {type: string}
        title: {type: string}
        agent: {type: string}
        status: {enum: [idle, running]}
        archived: {type: boolean}
        directory: {type: string}
        workspaceRoot: {type: string}
        projectID: {type: string}
        parentID: {type: string}
        time: {$ref: '#/components/schemas/Times'}
        messageCount: {type: integer}
        messages: {type: array, items: {$ref: '#/components/schemas/Message'}}
        model: {$ref: '#/components/schemas/Model'}
        provider: {type: string}
        permission: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        sourceKind: {type: string}
        sourceMetadata: {type: object}
        context: {$ref: '#/components/schemas/Window'}
        lastEventID: {type: integer}
        children: {type: array, items: {$ref: '#/components/schemas/Session'}}
        runs: {type: array, items: {$ref: '#/components/schemas/RunRecord'}}
    RunRecord:
      type: object
      required: [runID, sessionID, agentID, status, detail, startedAtMs, updatedAtMs, steps, resumes, usage]
      properties:
        runID: {type: string}
        sessionID: {type: string}
        agentID: {type: string}
        modelID: {type: string}
        status: {enum: [running, unfinished, ended]}
        reason: {type: string}
        detail: {type: string}
        startedAtMs: {type: integer}
        updatedAtMs: {type: integer}
        steps: {type: integer}
        resumes: {type: integer}
        usage: {$ref: '#/components/schemas/Usage'}
    Usage:
      type: object
      required: [inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens]
      properties:
        inputTokens: {type: integer}
        outputTokens: {type: integer}
        cacheReadTokens: {type: integer}
        cacheWriteTokens: {type: integer}
        costUSD: {type: number}
    Resume:
      type: object
      properties:
        model: {$ref: '#/components/schemas/Model'}
        provider: {type: string}
    Times:
      type: object
      required: [created]
      properties:
        created: {type: integer}
        updated: {type: integer}
    Window:
      type: object
      required: [window, windowSource, available, used, tokens, omittedMessages, shortenedResults]
      properties:
        window: {type: integer}
        windowSource: {enum: [host, provider, default]}
        available: {type: integer}
        used: {type: integer}
        tokens: {$ref: '#/components/schemas/Tokens'}
        omittedMessages: {type: integer}
        shortenedResults: {type: integer}
    Tokens:
      type: object
      required: [system, tools, memory, history]
      properties:
        system: {type: integer}
        tools: {type: integer}
        memory: {type: integer}
        history: {type: integer}
    Message:
      type: object
      required: [info, parts]
      properties:
        info: {$ref: '#/components/schemas/MessageInfo'}
        parts: {type: array, items: {$ref: '#/components/schemas/Part'}}
    MessageInfo:
      type: object
      required: [id, sessionID, position, role, time]
      properties:
        id: {type: string}
        sessionID: {type: string}
        position: {type: integer}
        role: {enum: [user, assistant]}
        time: {$ref: '#/components/schemas/Times'}
    Part:
      type: object
      required: [id, sessionID, messageID, type]
      properties:
        id: {type: string}
        sessionID: {type: string}
        messageID: {type: string}
        type: {enum: [text, reasoning, file, tool]}
        text: {type: string}
        mime: {type: string}
        tool: {type: string}
        callID: {type: string}
        args: {}
        state: {enum: [pending, running, completed, error]}
        result: {type: string}
        error: {type: string}
    Prompt:
      type: object
      required: [parts]
      properties:
        parts: {type: array, items: {$ref: '#/components/schemas/PromptPart'}}
        model: {$ref: '#/components/schemas/Model'}
        agent: {type: string}
        toolMode: {enum: [auto, none, required]}
        toolAllowlist: {type: array, items: {type: string}}
        instructions: {type: string, description: Added to the system prompt of this run and its subagents.}
        attributes: {type: object, additionalProperties: {type: string}, description: For the tools of plugins.}
        answerSchema: {type: object, description: A JSON Schema that the final answer must fit.}
        contextMode: {description: Accepted for the original engine's clients. It has no effect.}
    PromptPart:
      type: object
      properties:
        type: {enum: [text, file]}
        text: {type: string}
        url: {type: string}
    Run:
      type: object
      required: [runID, startedAtMs, lastActivityAtMs, agentID, attachEventStream]
      properties:
        runID: {type: string}
        startedAtMs: {type: integer}
        lastActivityAtMs: {type: integer}
        agentID: {type: string}
        attachEventStream: {type: string}
        contextRunID: {type: string}
    RunState:
      type: object
      required: [active]
      properties:
        active: {oneOf: [{$ref: '#/components/schemas/Run'}, {type: 'null'}]}
    Event:
      type: object
      required: [type, properties]
      properties:
        type: {type: string}
        properties: {type: object}
        envelope: {$ref: '#/components/schemas/Envelope'}
    Envelope:
      type: object
      required: [event_id, seq, schema_version, occurred_at_ms, session_id]
      properties:
        event_id: {type: string}
        seq: {type: integer}
        schema_version: {type: integer}
        occurred_at_ms: {type: integer}
        session_id: {type: string}
        run_id: {type: string}
    Permissions:
      type: object
      required: [requests, rules, decisions]
      properties:
        requests: {type: array, items: {$ref: '#/components/schemas/Question'}}
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    Question:
      type: object
      required: [id, sessionID, agentID, permission, pattern, tool, args, reason, status, requestedAtMs, expiresAtMs]
      properties:
        id: {type: string}
        sessionID: {type: string}
        askingSessionID: {type: string}
        agentID: {type: string}
        permission: {type: string}
        pattern: {type: string}
        tool: {type: string}
        args: {}
        reason: {type: string}
        status: {type: string}
        requestedAtMs: {type: integer}
        expiresAtMs: {type: integer}
    Decision:
      type: object
      required: [requestID, sessionID, tool, reply, decidedAtMs]
      properties:
        requestID: {type: string}
        sessionID: {type: string}
        tool: {type: string}
        reply: {enum: [once, always, reject, expired]}
        decidedAtMs: {type: integer}
    Reply:
      type: object
      required: [reply]
      properties:
        reply: {enum: [once, always, reject, allow, deny]}
        message: {type: string}
    Partition:
      type: object
      properties:
        org_id: {type: string}
        workspace_id: {type: string}
        project_id: {type: string}
        tier: {type: string}
    NewMemory:
      type: object
      properties:
        content: {type: string}
        text: {type: string}
        tags: {type: array, items: {type: string}}
        source: {type: string}
        kind: {type: string}
        classification: {type: string}
        run_id: {type: string}
        session_id: {type: string}
        user_id: {type: string}
        directory: {type: string}
        partition: {$ref: '#/components/schemas/Partition'}
    StoredMemory:
      type: object
      required: [id, stored, tier, partition_key]
      properties:
        id: {type: string}
        stored: {type: boolean}
        tier: {type: string}
        partition_key: {type: string}
    MemoryQuery:
      type: object
      required: [query]
      properties:
        query: {type: string}
        limit: {type: integer}
        tags: {type: array, items: {type: string}}
        session_id: {type: string}
        user_id: {type: string}
        directory: {type: string}
        partition: {$ref: '#/components/schemas/Partition'}
        read_scopes: {type: array, items: {type: string}}
    Memory:
      type: object
      required: [id, content, text, tags, partition_key, created_at_ms]
      properties:
        id: {type: string}
        content: {type: string}
        text: {type: string}
        tags: {type: array, items: {type: string}}
        partition_key: {type: string}
        created_at_ms: {type: integer}
        source: {type: string}
        score: {type: number}
    MemoryResults:
      type: object
      required: [results, count, scopes_used, blocked_scopes]
      properties:
        results: {type: array, items: {$ref: '#/components/schemas/Memory'}}
        count: {type: integer}
        scopes_used: {type: array, items: {type: string}}
        blocked_scopes: {type: array, items: {type: string}}
    MemoryPage:
      type: object
      required: [items, count, total]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Memory'}}
        count: {type: integer}
        total: {type: integer}
    NewFleetAgent:
      type: object
      required: [name, provider, cwd]
      properties:
        name: {type: string}
        provider: {type: string}
        cwd: {type: string}
        class: {type: string}
        model: {type: string}
        instructions: {type: string}
        permissions: {enum: [ask, edit, bypass]}
        boss: {type: string}
        worktree: {type: boolean, description: 'Its own git worktree and branch. By default, only with a boss.'}
    Worktree:
      type: object
      required: [directory, branch, source]
      properties:
        directory: {type: string}
        branch: {type: string}
        source: {type: string, description: 'The folder that the agent was spawned for.'}
    FleetAgent:
      type: object
      required: [id, name, state, provider, cwd, permissions, icon, color, needsRestart, queuedMessages, pendingApprovals, createdAtMs, lastEventID]
      properties:
        id: {type: string}
        name: {type: string}
        state: {enum: [spawning, idle, working, error]}
        provider: {type: string}
        cwd: {type: string}
        class: {type: string}
        model: {type: string}
        boss: {type: string}
        worktree: {$ref: '#/components/schemas/Worktree'}
        permissions: {enum: [ask, edit, bypass]}
        icon: {type: string}
        color: {type: string}
        sessionID: {type: string}
        context: {$ref: '#/components/schemas/ContextMeter'}
        costUSD: {type: number}
        error: {type: string}
        needsRestart: {type: boolean}
        queuedMessages: {type: integer}
        pendingApprovals: {type: array, items: {$ref: '#/components/schemas/FleetApproval'}}
        createdAtMs: {type: integer}
        lastEventID: {type: integer}
        turnID: {type: string}
        interrupted: {type: boolean}
    ContextMeter:
      type: object
      required: [used]
      properties:
        used: {type: integer}
        window: {type: integer}
    FleetApproval:
      type: object
      required: [id, tool, args]
      properties:
        id: {type: string}
        tool: {type: string}
        args: {}
    FleetOptions:
      type: object
      required: [providers, classes]
      properties:
        providers: {type: array, items: {type: string}}
        classes: {type: array, items: {$ref: '#/components/schemas/FleetClass'}}
    FleetClass:
      type: object
      required: [name, description, icon, color]
      properties:
        name: {type: string}
        description: {type: string}
        icon: {type: string}
        color: {type: string}
    FleetMessage:
      type: object
      required: [text]
      properties:
        text: {type: string}
    FleetAnswer:
      type: object
      required: [allow]
      properties:
        allow: {type: boolean}
    FleetEvent:
      type: object
      required: [seq, type, agent, time]
      properties:
        seq: {type: integer}
        type: {type: string}
        agent: {type: string}
        time: {type: integer}
        turn: {type: string}
    NewSnapshot:
      type: object
      properties:
        title: {type: string}
    Snapshot:
      type: object
      required: [id, title, agentID, agentName, cwd, createdAtMs, files, deletedFiles, skippedFiles]
      properties:
        id: {type: string}
        title: {type: string}
        agentID: {type: string}
        agentName: {type: string}
        cwd: {type: string}
        createdAtMs: {type: integer}
        files: {type: array, items: {type: string}}
        deletedFiles: {type: array, items: {type: string}}
        skippedFiles: {type: object}
        conversation: {type: array, items: {type: object}}
    Restore:
      type: object
      properties:
        overwrite: {type: boolean}
    Restoration:
      type: object
      required: [restored, conflicts, failures]
      properties:
        restored: {type: array, items: {type: string}}
        conflicts: {type: array, items: {type: string}}
        failures: {type: object}
