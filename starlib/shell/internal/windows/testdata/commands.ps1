# Reads a JSON list of texts and prints what PowerShell's parser finds in each. It runs none of them.
using namespace System.Management.Automation.Language

# The words of one element, with null for what only run time can tell.
function Get-Words($element) {
    if ($element -is [StringConstantExpressionAst]) { return , @($element.Value) }
    if ($element -is [ConstantExpressionAst]) { return , @($element.Extent.Text) }
    if ($element -is [CommandParameterAst] -and -not $element.Argument) { return , @("-" + $element.ParameterName) }
    if ($element -is [ArrayLiteralAst]) { return , @($element.Elements | ForEach-Object { (Get-Words $_)[0] }) }
    return , @($null)
}

$results = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $errors = $null
    $tree = [Parser]::ParseInput($text, [ref]$null, [ref]$errors)
    $commands = [Collections.Generic.List[object]]::new()
    foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        $words = [Collections.Generic.List[object]]::new()
        foreach ($element in $command.CommandElements) { $words.AddRange((Get-Words $element)) }
        $commands.Add($words)
    }
    $calls = $tree.FindAll({ $args[0] -is [InvokeMemberExpressionAst] }, $true)
    @{ valid = $errors.Count -eq 0; commands = $commands; methods = @($calls | ForEach-Object { $_.Member.Extent.Text }) }
}
ConvertTo-Json -InputObject @($results) -Depth 5 -Compress -EscapeHandling EscapeNonAscii
