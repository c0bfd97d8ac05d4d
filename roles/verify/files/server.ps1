# Sends back whatever arrives on each of $env:PORTS.
$ErrorActionPreference = 'Stop'

$listeners = @(foreach ($port in $env:PORTS -split ' ') {
        $listener = [Net.Sockets.TcpListener]::Create([int]$port)
        $listener.Start()
        $listener
    })
$copies = @{}
while ($true) {
    foreach ($listener in $listeners) {
        while ($listener.Pending()) {
            try {
                $client = $listener.AcceptTcpClient()
                $stream = $client.GetStream()
                $copies[$client] = $stream.CopyToAsync($stream)
            }
            catch {
                Write-Output "A connection was lost: $_"
            }
        }
    }
    foreach ($client in @($copies.Keys)) {
        if ($copies[$client].IsCompleted) {
            $client.Close()
            $copies.Remove($client)
        }
    }
    [Threading.Thread]::Sleep(25)
}
