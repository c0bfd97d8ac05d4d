# On each of $env:PORTS, answers the line "8" or "16384" with that many bytes.
$ErrorActionPreference = 'Stop'

$listeners = @(foreach ($port in $env:PORTS -split ' ') {
        $listener = [Net.Sockets.TcpListener]::Create([int]$port)
        $listener.Start()
        $listener
    })
$requests = @{}
while ($true) {
    try {
        foreach ($listener in $listeners) {
            while ($listener.Pending()) {
                $client = $listener.AcceptTcpClient()
                $requests[$client] = [IO.StreamReader]::new($client.GetStream()).ReadLineAsync()
            }
        }
        foreach ($client in @($requests.Keys | Where-Object { $requests[$_].IsCompleted })) {
            $request = $requests[$client]
            $requests.Remove($client)
            try {
                # In one write, so that TCP has to fill its packets.
                if ($request.Result -in '8', '16384') { $null = $client.Client.Send([byte[]]::new([int]$request.Result)) }
            }
            finally { $client.Close() }
        }
    }
    catch {
        Write-Output "A connection was lost: $_"
    }
    [Threading.Thread]::Sleep(25)
}
