# Describes each script that is named: parse errors, tokens that came after PowerShell 5.1, and the commands it calls.
using namespace System.Management.Automation.Language

$described = foreach ($file in $args) {
    $tokens = $errors = $null
    $tree = [Parser]::ParseFile($file, [ref]$tokens, [ref]$errors)
    $commands = $tree.FindAll({ $args[0] -is [CommandAst] -and $args[0].GetCommandName() }, $true)
    @{
        errors = @($errors | ForEach-Object Message)
        newer = @($tokens | ForEach-Object { "$($_.Kind)" }) -match '^(Question|AndAnd|OrOr|Clean)'
        functions = @($tree.FindAll({ $args[0] -is [FunctionDefinitionAst] }, $true) | ForEach-Object Name)
        calls = @($commands | ForEach-Object {
            , (@($_.GetCommandName()) + @($_.CommandElements | Where-Object { $_ -is [CommandParameterAst] } | ForEach-Object ParameterName))
        })
    }
}
ConvertTo-Json -InputObject $described -Depth 5
