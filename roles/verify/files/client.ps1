# Runs each of $env:PROBES (number,kind,address,port,other), and writes "number outcome" to $env:REPORT.
# One attempt may take $env:LIMIT seconds. client.sh does the same on Linux.
$ErrorActionPreference = 'Stop'
$limit = 1000 * [int]$env:LIMIT

function Test-Repeatedly([int]$Times, [scriptblock]$Test) {
    foreach ($attempt in 1..$Times) {
        if (& $Test) { return $true }
        if ($attempt -lt $Times) { Start-Sleep -Seconds 1 }
    }
    $false
}

function Test-Fetch([ipaddress]$Address, [int]$Port, [int]$Bytes) {
    $client = [Net.Sockets.TcpClient]::new($Address.AddressFamily)
    try {
        if (-not $client.ConnectAsync($Address, $Port).Wait($limit)) { return $false }
        if ($Bytes -eq 0) { return $true }
        $client.ReceiveTimeout = $client.SendTimeout = $limit
        $stream = $client.GetStream()
        $buffer = [byte[]]::new($Bytes)
        $request = [Text.Encoding]::ASCII.GetBytes("$Bytes`n")
        $stream.Write($request, 0, $request.Length)
        for ($left = $Bytes; $left -gt 0; $left -= $read) {
            $read = $stream.Read($buffer, 0, $left)
            if ($read -eq 0) { return $false }
        }
        $true
    }
    catch { $false }
    finally { $client.Close() }
}

function Test-Ping([ipaddress]$Address) {
    try { [Net.NetworkInformation.Ping]::new().Send($Address, $limit).Status -eq 'Success' }
    catch { $false }
}

function Test-Name([string]$Name, [ipaddress]$Address) {
    try { [Net.Dns]::GetHostAddresses($Name) -contains $Address }
    catch { $false }
}

function Get-Outcome([string]$Kind, [string]$Address, [int]$Port, [string]$Other) {
    switch ($Kind) {
        'pod' {
            if (Test-Repeatedly 3 { Test-Fetch $Address $Port 8 }) {
                if (Test-Repeatedly 2 { Test-Fetch $Address $Port 16384 }) { return 'ok' }
                return 'small'
            }
            if (-not (Test-Ping '127.0.0.1')) { return 'no-tcp' }
            if (Test-Repeatedly 2 { Test-Ping $Address }) { return 'ping' }
        }
        'service' { if (Test-Repeatedly 5 { Test-Fetch $Address $Port 8 }) { return 'ok' } }
        'api' { if (Test-Repeatedly 3 { Test-Fetch $Address $Port 0 }) { return 'ok' } }
        'dns' { if (Test-Repeatedly 4 { Test-Name $Other $Address }) { return 'ok' } }
        'policy' {
            if (Test-Repeatedly 3 { Test-Fetch $Address $Port 8 }) {
                if (Test-Repeatedly 8 { -not (Test-Fetch $Address $Other 8) }) { return 'ok' }
                return 'open'
            }
        }
    }
    'none'
}

$lines = foreach ($probe in $env:PROBES -split ' ') {
    $number, $kind, $address, $port, $other = $probe -split ','
    "$number $(Get-Outcome $kind $address $port $other)"
}
$lines
# Where the file is not this user's to write, a failing exit makes the kubelet report the output instead.
try { [IO.File]::WriteAllLines($env:REPORT, [string[]]$lines) }
catch { exit 1 }
